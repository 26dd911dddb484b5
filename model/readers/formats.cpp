// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/formats.h"

#include "model/readers/armnn/formats.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::deque<Format>& formats()
{
    static std::deque<Format> table{
        armnn::captureFormat(),
        // Last, since it tries any text.
        armnn::reportFormat(),
    };
    return table;
}

QString formatFilter()
{
    QStringList patterns;
    for (const Format& format : formats()) {
        for (const QString& suffix : format.suffixes)
            patterns << u"*."_s + suffix;
    }
    patterns << u"*.gz *.tgz *.xz *.zst *.zip *.tar"_s;
    patterns.removeDuplicates();
    return u"All files (*);;Files that nnscope reads (%1)"_s.arg(patterns.join(u' '));
}

QString describeUnknownFormat()
{
    QStringList descriptions;
    QStringList advice;
    for (const Format& format : formats()) {
        descriptions << format.description;
        advice << format.howToGet;
    }
    return u"is neither %1. %2"_s.arg(descriptions.join(u" nor "), advice.join(u' ')).trimmed();
}

} // namespace nnscope
