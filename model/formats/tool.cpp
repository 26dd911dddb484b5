// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/tool.h"

#include "model/base/error.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

bool ToolJob::offers(const QString& option) const
{
    return help.contains(QRegularExpression(QRegularExpression::escape(option.section(u'=', 0, 0)) + u"(?![\\w-])"_s));
}

QStringList ToolJob::offered(QStringList arguments) const
{
    arguments.removeIf([this](const QString& argument) { return !offers(argument); });
    return arguments;
}

QString ToolJob::required(const QString& argument, Need need) const
{
    if (!offers(argument)) {
        throw Error(u"The device's tool has no option %1, as its --help shows. %2 a later release of the tool."_s.arg(
            argument.section(u'=', 0, 0), need == Always ? u"Use"_s : u"Leave out that variation, or use"_s));
    }
    return argument;
}

} // namespace nnscope
