// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/devicecommand.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

QString DeviceCommand::text() const
{
    QStringList parts;
    if (!libraries.isEmpty())
        parts << u"LD_LIBRARY_PATH="_s + quotedForShell(libraries.join(u':'));
    for (const QByteArray& word : words)
        parts << quotedForShell(QString::fromUtf8(word));
    return parts.join(u' ');
}

} // namespace nnscope
