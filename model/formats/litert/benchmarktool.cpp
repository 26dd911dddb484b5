// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/benchmarktool.h"

#include "model/base/error.h"
#include "model/formats/armnn/runtime.h"
#include "model/formats/armnn/tools.h"
#include "model/formats/litert/runtime.h"
#include "model/formats/xnnpack/xnnpackkinds.h"

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

QStringList backendArguments(const ToolJob& job)
{
    const Configuration& configuration = job.configuration;
    const QString& backend = configuration.backend;
    const bool isOwn = backend.isEmpty() || backend == u"builtin" || backend == u"xnnpack" || backend == u"gpu";
    if (!isOwn) {
        return job.offered({u"--use_xnnpack=false"_s}) << job.required(
                   u"--external_delegate_path="_s + (job.library.isEmpty() ? armnn::DelegateLibrary : job.library))
                                                       << u"--external_delegate_options="_s
            + armnn::delegateOptions(job, backend == u"armnn" ? QString() : backend);
    }
    if (configuration.usesFastMath())
        throw Error(u"Only Arm NN's backends have fast math."_s);
    if (backend == u"gpu") {
        // Unlike all others, it takes FP16 unless it is told not to.
        const QString precision =
            u"--gpu_precision_loss_allowed="_s + (configuration.usesFp16() ? u"true"_s : u"false"_s);
        return {job.required(u"--use_gpu=true"_s), job.required(precision)};
    }
    if (backend == u"builtin" && configuration.usesFp16())
        throw Error(u"LiteRT's own kernels have no FP16."_s);
    if (configuration.usesFp16())
        return {job.required(u"--use_xnnpack=true"_s), job.required(u"--xnnpack_force_fp16=true"_s)};
    if (backend == u"xnnpack")
        return {job.required(u"--use_xnnpack=true"_s)};
    return backend.isEmpty() ? QStringList() : job.offered({u"--use_xnnpack=false"_s});
}

QStringList benchmarkArguments(const ToolJob& job)
{
    QStringList arguments{u"--graph="_s + job.modelFile, u"--num_runs=%1"_s.arg(std::max(job.inferences - 1, 1))};
    // Left to itself it goes on for a second, and prints nothing for up to 150.
    arguments << job.offered({u"--enable_op_profiling=true"_s, u"--min_secs=0"_s, u"--warmup_min_secs=0"_s,
                              u"--max_secs=%1"_s.arg(std::max(job.mostSeconds / 2, 1))});
    if (!job.configuration.threads.isEmpty())
        arguments << job.required(u"--num_threads="_s + job.configuration.threads);
    return arguments + backendArguments(job);
}

QString whyBenchmarkHasNoStream(const QString& commandLine)
{
    if (commandLine.contains(u"external_delegate_path"))
        return armnn::whyDelegateHasNoStream(commandLine);
    return u"benchmark_model connects only through Arm NN's delegate, with --external_delegate_path and its option "
           u"enable-external-profiling:true. "_s
        + howToProfile();
}

} // namespace

Tool benchmarkTool()
{
    return {.name = u"benchmark_model"_s,
            .modelFormat = u"tflite"_s,
            .sign = u"--graph"_s,
            .folders =
                QStringList{u"/usr/bin/tensorflow-lite-*/examples"_s, u"/usr/local/bin/tensorflow-lite-*/tools"_s}
                + UsualToolFolders,
            .howToGet = u"LiteRT's guide to performance measurement has benchmark_model ready built, for Linux and "
                        u"Android; put it on the PATH or in /data/local/tmp."_s,
            .library = armnn::DelegateLibrary,
            .libraryFolders = UsualToolFolders,
            .streamFailure = armnn::OutOfBuffers,
            .backends = {{u"builtin"_s, {Name}},
                         {u"xnnpack"_s, {XnnpackBackend}},
                         {u"gpu"_s, {u"GPU"_s}},
                         {u"armnn"_s, armnn::ownBackends() << armnn::name()}},
            .exampleBackends = {u"xnnpack"_s, u"gpu"_s},
            .arguments = benchmarkArguments,
            .whyNoStream = whyBenchmarkHasNoStream};
}

} // namespace nnscope::litert
