// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/source.h"

#include <QButtonGroup>
#include <QFormLayout>

#include <array>

class QComboBox;
class QLineEdit;

namespace nnscope {

/// The rows of a dialog that choose a device. They remember the last choice, and the last few addresses of each kind.
class SourceForm : public QObject {
    Q_OBJECT

public:
    enum Use { ToRecord, ToRun };

    /// Adds them to the form, which becomes its parent.
    SourceForm(QFormLayout& form, Use use);

    Source source() const;

    /// Unset if the source is valid. It is empty while its address is yet to be typed.
    std::optional<QString> fault() const;

    void focus();
    void remember() const;

signals:
    void changed();

private:
    void addChoice(QFormLayout& form, Source::Kind kind, const QString& label, const QString& addressName = {},
                   const QString& placeholder = {});

    QButtonGroup m_kinds;
    std::array<QComboBox*, 4> m_addresses{}; ///< By Source::Kind. This machine has none.
    QLineEdit* m_package = nullptr; ///< Only an application needs it.
};

} // namespace nnscope
