// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/layernames.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

QStringList fusedParts(const QString& name)
{
    constexpr QStringView Prefix = u"fused-";
    // Arm NN fuses a handful at most, and comparing runs has a cost for every part.
    constexpr qsizetype MostFusions = 16;
    if (!name.startsWith(Prefix) || !name.contains(u"-into-") || name.count(u"-into-") > MostFusions)
        return {name};
    QStringList parts;
    for (QStringView part : QStringView(name).split(u"-into-")) {
        while (part.startsWith(Prefix))
            part = part.sliced(Prefix.size());
        parts << part.toString();
    }
    return parts;
}

std::optional<InsertedCopy> insertedCopy(const QString& name)
{
    if (!name.startsWith(u"[ "))
        return std::nullopt;
    static const QRegularExpression pattern(uR"(^\[ (.*) \(\d+\) -> (.*) \(\d+\) \]$)"_s);
    const QRegularExpressionMatch match = pattern.match(name);
    if (!match.hasMatch())
        return std::nullopt;
    return InsertedCopy{match.captured(1), match.captured(2)};
}

QStringList scopeOf(const QString& name)
{
    const std::optional<InsertedCopy> copy = insertedCopy(name);
    QStringList parts = fusedParts(copy ? copy->to : name).last().split(u'/', Qt::SkipEmptyParts);
    if (!parts.isEmpty())
        parts.removeLast();
    return parts;
}

} // namespace nnscope
