// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/tools.h"

#include "model/formats/armnn/advice.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

/// As an application would ask for it: what it cannot take falls back, and the run shows where.
QStringList withFallbacks(const QString& backend)
{
    QStringList backends{backend, backend == u"CpuRef" ? backend : u"CpuAcc"_s, u"CpuRef"_s};
    backends.removeAll(QString());
    backends.removeDuplicates();
    return backends;
}

/// Older releases do not read these from the model. Only the size of a type matters, since the input is all zeros.
QStringList describeEnds(const ModelGraph& graph, const QString& side, const std::vector<TensorId>& tensors)
{
    QStringList names;
    QStringList types;
    for (const TensorId id : tensors) {
        const ModelTensor& tensor = graph.tensors[id];
        names << tensor.name;
        types << (tensor.bits == 8 ? u"qasymm8"_s : tensor.dataType == u"int32" ? u"int"_s : u"float"_s);
    }
    return {u"--%1-name"_s.arg(side), names.join(u','), u"--%1-type"_s.arg(side), types.join(u',')};
}

/// They also refuse a list with a backend that they lack. Their help names those that are built in.
QStringList withoutAbsent(QStringList backends, const ToolJob& job)
{
    const QString choices = job.help.simplified().section(u"Possible choices:"_s, 1, 1).section(u" -"_s, 0, 0);
    backends.removeIf(
        [&](const QString& name) { return name != job.configuration.backend && !choices.contains(name); });
    return backends.isEmpty() ? QStringList(u"CpuRef"_s) : backends;
}

QStringList executeNetworkArguments(const ToolJob& job)
{
    const Configuration& configuration = job.configuration;
    const QStringList backends = withFallbacks(configuration.backend);
    QStringList arguments{u"--model-path"_s, job.modelFile};
    if (job.offers(u"--model-format"_s) && !job.help.simplified().contains(u"now automatically set")) {
        const ModelGraph& graph = job.model.graphs.front();
        arguments << u"--model-format"_s << u"tflite-binary"_s << describeEnds(graph, u"input"_s, graph.inputs)
                  << describeEnds(graph, u"output"_s, graph.outputs);
        for (const QString& backend : withoutAbsent(backends, job))
            arguments << u"--compute"_s << backend;
    } else {
        arguments << u"--compute"_s << backends.join(u',');
    }
    arguments << job.required(u"--iterations"_s, ToolJob::Always) << QString::number(job.inferences);
    if (!configuration.threads.isEmpty())
        arguments << job.required(u"--number-of-threads"_s) << configuration.threads;
    if (configuration.usesFp16())
        arguments << job.required(u"--fp16-turbo-mode"_s);
    if (configuration.usesFastMath())
        arguments << job.required(u"--enable-fast-math"_s);
    if (job.streams)
        arguments << job.offered({u"--enable-external-profiling"_s, u"--timeline-profiling"_s});
    return arguments
        + job.offered({u"--event-based-profiling"_s, u"--output-network-details"_s, u"--do-not-print-output"_s});
}

QString whyExecuteNetworkHasNoStream(const QString& commandLine)
{
    const auto has = [&](QChar letter, const QString& name) {
        return commandLine.contains(QRegularExpression(uR"(\s(-[aegN]*%1[aegN]*|--%2)\b)"_s.arg(letter, name)));
    };
    if (has(u'g', u"file-only-external-profiling"_s))
        return u"Leave out -g (--file-only-external-profiling), which keeps ExecuteNetwork from connecting."_s;
    if (!has(u'a', u"enable-external-profiling"_s))
        return u"ExecuteNetwork needs -a (--enable-external-profiling) and --timeline-profiling."_s;
    return u"It has the right options, so this ExecuteNetwork may be a static build, which lacks external profiling."_s;
}

} // namespace

Tool executeNetworkTool()
{
    return {.name = ExecuteNetwork.toString(),
            .modelFormat = u"tflite"_s,
            .sign = u"--compute"_s,
            .folders = UsualToolFolders,
            .howToGet = u"ExecuteNetwork is in the archive of each release at github.com/ARM-software/armnn; unpack "
                        u"that into /opt/armnn."_s,
            .streamFailure = OutOfBuffers,
            .exampleBackends = {u"CpuAcc"_s, u"GpuAcc"_s},
            .arguments = executeNetworkArguments,
            .whyNoStream = whyExecuteNetworkHasNoStream};
}

// Without the report: some releases print it after every inference, while LiteRT's clock is running.
QString delegateOptions(const ToolJob& job, const QString& backend)
{
    const Configuration& configuration = job.configuration;
    QStringList options{u"backends:"_s + withFallbacks(backend).join(u',')};
    if (job.streams)
        options << u"enable-external-profiling:true"_s << u"timeline-profiling:true"_s;
    if (!configuration.threads.isEmpty())
        options << u"number-of-threads:"_s + configuration.threads;
    if (configuration.usesFp16())
        options << u"reduce-fp32-to-fp16:true"_s;
    if (configuration.usesFastMath())
        options << u"enable-fast-math:true"_s;
    return options.join(u';');
}

QString whyDelegateHasNoStream(const QString& commandLine)
{
    if (commandLine.contains(u"file-only-external-profiling"))
        return u"Leave out the delegate's file-only-external-profiling, which keeps it from connecting."_s;
    if (!commandLine.contains(u"enable-external-profiling"))
        return u"The delegate's options need enable-external-profiling:true and timeline-profiling:true."_s;
    return u"It has the right options, so the delegate may not have been loaded, or may lack external profiling."_s;
}

QString whyApplicationHasNoStream()
{
    return u"It needs m_EnableProfiling and m_TimelineEnabled in Arm NN's m_ProfilingOptions, without m_FileOnly. For "
           u"ExecuteNetwork that is -a (--enable-external-profiling), and for the delegate "
           u"enable-external-profiling:true."_s;
}

QStringList ownBackends()
{
    return {u"CpuAcc"_s, u"GpuAcc"_s, u"CpuRef"_s};
}

} // namespace nnscope::armnn
