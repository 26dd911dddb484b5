// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/html.h"

#include <QHash>
#include <QStringList>

namespace nnscope {

/// Rewrites Qt's SVG files to stand together in one page. Qt repeats the painter's whole state at each change of it,
/// so the states become classes that all pictures share.
class SvgInliner {
public:
    /// What is inside its `svg` element, with the ids made unique in the page. Throws Error for bad XML.
    Html inlined(const QByteArray& svg);

    /// The rules for the classes of all pictures so far.
    QString styleSheet() const;

private:
    QString classFor(const QString& style);

    QHash<QString, qsizetype> m_classes; ///< By their declarations.
    QStringList m_rules;
    int m_pictures = 0;
};

} // namespace nnscope
