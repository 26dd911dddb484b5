// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHash>
#include <QStringList>

#include <vector>

namespace nnscope {

/// Shortens a name as far as it can still be told from the others. Different names share no form.
class ShortNames {
public:
    explicit ShortNames(const QStringList& names = {});

    /// Itself and then ever shorter forms, such as `Conv2D 17`, `Conv 17` and `17`.
    QStringList formsOf(const QString& name) const;

private:
    /// The names that a text could stand for.
    struct Claims {
        qsizetype last = -1;
        int count = 0;
    };

    int claimsTo(QStringView text) const { return m_claims.value(text).count; }
    void addPhrases(const QString& name, QStringList& forms) const;

    QHash<QString, QStringList> m_plainer;
    QHash<QStringView, Claims> m_claims; ///< Its keys point into the plainer forms.
};

/// The forms of each name among them all.
std::vector<QStringList> shortFormsOf(const QStringList& names);

} // namespace nnscope
