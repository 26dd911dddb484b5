// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/report/workloadname.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

WorkloadName parseWorkloadName(const QString& event)
{
    constexpr QStringView Suffix = u"_Execute";
    if (!event.endsWith(Suffix))
        return {event, {}, {}};
    const QString stem = event.chopped(Suffix.size());
    const qsizetype split = stem.lastIndexOf(u'_');
    const QString layer = stem.left(std::max<qsizetype>(split, 0));
    const QString className = stem.mid(split + 1);

    static const QHash<QString, QString> runtimeKinds{{u"CopyMemGeneric"_s, u"MemCopy"_s},
                                                      {u"ImportMemGeneric"_s, u"MemImport"_s},
                                                      {u"SyncMemGeneric"_s, u"MemSync"_s}};
    if (runtimeKinds.contains(className))
        return {layer, {}, runtimeKinds[className]};

    // The backend is the first word, as in `Alnpu` and `EthosN`, unless it is known to be longer. Classes of 2019 have
    // the data type after the operator.
    static const QRegularExpression parts(
        uR"(^(.{1,40}(?=PreCompiled)|GpuFsa|TosaRef|(?:Ref|Neon|Cl)(?=[A-Z])|[A-Z][a-z0-9]*+(?:[A-Z](?![a-z]))*+))"
        uR"((.*?)(?:Float(?:16|32)?|Uint8)?(?:Workload)?$)"_s);
    const QRegularExpressionMatch match = parts.match(className);
    if (!match.hasMatch())
        return {layer, {}, className};

    static const QHash<QString, QString> backends{
        {u"Ref"_s, u"CpuRef"_s}, {u"Neon"_s, u"CpuAcc"_s}, {u"Cl"_s, u"GpuAcc"_s}};
    const QString prefix = match.captured(1);
    QString kind = match.captured(2);
    if (kind.isEmpty())
        kind = className;
    else if (kind == u"DepthwiseConvolution") // As CpuAcc and GpuAcc abbreviate it.
        kind += u"2d";
    return {layer, backends.value(prefix, prefix), kind};
}

} // namespace nnscope
