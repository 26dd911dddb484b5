// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/report/workloadname.h"

#include "model/formats/armnn/layerfacts.h"
#include "model/text/format.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

WorkloadName parseWorkloadName(const QString& event, const QStringList& vendors)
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
        uR"(^(.{1,40}(?=PreCompiled|Constant(?:Workload)?$)|GpuFsa|TosaRef|(?:Ref|Neon|Cl)(?=[A-Z])|[A-Z][a-z0-9]*+(?:[A-Z](?![a-z]))*+))"
        uR"((.*?)(?:Float(?:16|32)?|Uint8)?(?:Workload)?$)"_s);
    const QRegularExpressionMatch match = parts.match(className);
    if (!match.hasMatch())
        return {layer, {}, className};

    static const QHash<QString, QString> backends{
        {u"Ref"_s, u"CpuRef"_s}, {u"Neon"_s, u"CpuAcc"_s}, {u"Cl"_s, u"GpuAcc"_s}};
    const auto vendor = std::ranges::find_if(vendors, [&](const QString& each) {
        return className.startsWith(each) && className.size() > each.size() && className[each.size()].isUpper();
    });
    const QString prefix = vendor != vendors.end() ? *vendor : match.captured(1);
    QString kind = className.left(match.capturedEnd(2)).mid(prefix.size());
    if (kind.isEmpty())
        kind = className;
    else if (kind == u"DepthwiseConvolution") // As CpuAcc and GpuAcc abbreviate it.
        kind += u"2d";
    return {layer, backends.value(prefix, prefix), kind};
}

QStringList vendorsOf(const QStringList& events)
{
    static const QStringList arms{{}, u"CpuRef"_s, u"CpuAcc"_s, u"GpuAcc"_s, u"GpuFsa"_s, u"TosaRef"_s};
    static const QRegularExpression wordStart(u"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"_s);
    static const QRegularExpression operatorWord(
        u"^(Batch|Convert|Depthwise|Elementwise|Fully|Fused|Space|Transpose)$"_s);
    QStringList vendors;
    QHash<QString, QStringList> commonWords;
    for (const QString& event : events) {
        const WorkloadName name = parseWorkloadName(event);
        if (arms.contains(name.backend))
            continue;
        // These two kinds are Arm NN's own, so all before them is the backend.
        if (name.kind == u"Constant" || name.kind == u"PreCompiled")
            vendors << name.backend;
        QStringList words = (name.backend + name.kind).split(wordStart);
        words.resize(std::max<qsizetype>(words.size() - 1, 1));
        if (const qsizetype stop = words.indexOf(operatorWord, 1); stop > 0)
            words.resize(stop);
        QStringList& common = commonWords.emplace(words.front(), commonWords.value(words.front(), words)).value();
        common.resize(std::ranges::mismatch(common, words).in1 - common.begin());
    }
    for (const QStringList& words : std::as_const(commonWords)) {
        if (std::ranges::none_of(vendors, [&](const QString& sure) { return sure.startsWith(words.front()); }))
            vendors << words.join(QString());
    }
    vendors.removeDuplicates();
    std::ranges::sort(vendors, {}, &QString::size);
    return vendors;
}

LayerId addWorkloadLayer(TraceWriter& writer, NetworkId network, const WorkloadName& name,
                         std::optional<std::uint64_t> guid)
{
    const LayerId id = writer.addLayer(network, std::nullopt, name.layer);
    writer.addWorkload(id, guid, name.backend);
    Layer& layer = writer.trace().layers[id];
    armnn::describeByName(layer);
    armnn::describeByKind(layer, name.kind);
    if (name.layer.isEmpty())
        layer.fullName = name.kind.isEmpty() ? u"Layer"_s : printable(name.kind);
    return id;
}

} // namespace nnscope
