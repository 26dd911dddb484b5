// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/releasename.h"

#include "model/text/format.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

QString releaseName(const QString& version)
{
    static const QHash<QString, QStringView> releases{
        {u"20.02"_s, u"20.02"}, {u"21.0"_s, u"20.05"}, {u"22.0"_s, u"20.08"}, {u"23.0"_s, u"20.11"},
        {u"24.0"_s, u"21.02"},  {u"25.0"_s, u"21.05"}, {u"26.0"_s, u"21.08"}, {u"27.0"_s, u"21.11"},
        {u"33.0"_s, u"23.08"},  {u"35.0"_s, u"25.02"}};
    static const QRegularExpression number(uR"(\d{1,9}\.\d+)"_s);
    const QStringView release = releases.value(number.match(version).captured());
    return u"Arm NN "_s + (release.isEmpty() ? printable(version).remove(u"Armnn "_s) : release.toString());
}

} // namespace nnscope
