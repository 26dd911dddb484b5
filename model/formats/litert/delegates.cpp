// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/delegates.h"

#include "model/formats/litert/runtime.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

constexpr QStringView Serialisation =
    u"The delegate keeps what it has compiled with --delegate_serialize_dir and --delegate_serialize_token.";

// NNAPI, Core ML and QNN choose among processors, and a table does not say which they chose.
constexpr DelegateFacts KnownDelegates[]{
    // The join knows a delegate's partitions by the name of its runtime.
    {.pattern = "arm ?nn",
     .name = u"Arm NN",
     .profiling = u"The delegate's option enable-internal-profiling:true times the layers inside."},
    {"xnnpack", u"XNNPACK", Backend::Cpu, false},
    {"flex|select TF ops", u"Flex", Backend::Cpu, false},
    {"^(TfLite)?gpu|gpu_?delegate|^LITERT_(CL|WEBGPU|METAL)|metal", u"GPU", Backend::Gpu, false, {}, Serialisation},
    {"nnapi",
     u"NNAPI",
     Backend::Unknown,
     false,
     {},
     Serialisation,
     u"NNAPI takes only what a driver of the device supports. Name one with --nnapi_accelerator_name, or try "
     u"--use_gpu=true."},
    {"core ?ml", u"Core ML", Backend::Unknown, false},
    {"hexagon", u"Hexagon", Backend::Npu, false, u"With --hexagon_profiling=true it times the operators inside."},
    {"qnn", u"QNN"},
    {"^(lib)?vx|vsi.?npu", u"Vx", Backend::Npu, true,
     u"With CNN_PERF=1, NN_EXT_SHOW_PERF=1 and VIV_VX_PROFILE=1 in the environment, its driver prints each layer's "
     u"time.",
     u"The delegate keeps the compiled graph with its options allowed_cache_mode:true and cache_file_path."},
    {"ethos.?u",
     u"Ethos-U",
     Backend::Npu,
     true,
     u"The delegate's options enable_cycle_counter and pmu_event0 count what the NPU does.",
     {},
     u"The Ethos-U runs only what Vela has compiled for it, and Vela's report says what it left out."},
    {"neutron",
     u"Neutron",
     Backend::Npu,
     true,
     {},
     {},
     u"Neutron runs only what NXP's neutron-converter has compiled for it, so look in its output for what it left "
     u"out."},
    {"edge.?tpu",
     u"Edge TPU",
     Backend::Npu,
     true,
     {},
     {},
     u"The Edge TPU runs only what edgetpu_compiler has compiled for it, whose -s says what it left out."},
    {"neuron", u"Neuron", Backend::Npu},
};

} // namespace

const DelegateFacts& factsOfDelegate(const QString& word)
{
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        for (const DelegateFacts& each : KnownDelegates)
            all.emplace_back(QString::fromLatin1(each.pattern), QRegularExpression::CaseInsensitiveOption);
        return all;
    }();
    for (std::size_t row = 0; row < patterns.size(); ++row) {
        if (word.contains(patterns[row]))
            return KnownDelegates[row];
    }
    static const DelegateFacts unknown;
    return unknown;
}

QString nameOfDelegate(const QString& word)
{
    static const QRegularExpression frame(u"^TfLite|[ _]?[Dd]elegate(V\\d)?"_s);
    if (const QStringView known = factsOfDelegate(word).name; !known.isEmpty())
        return known.toString();
    const QString name = QString(word).remove(frame);
    return name.isEmpty() ? word : name;
}

bool isCompiledOperator(const QString& kind)
{
    return kind == u"ethos-u" || kind == u"edgetpu-custom-op" || kind == u"NeutronGraph" || kind == u"vsi-npu"
        || kind == u"DISPATCH_OP";
}

Backend backendNamed(const QString& name)
{
    if (name == Name)
        return {.name = name, .processor = Backend::Cpu, .isLastResort = true, .isOfHost = true};
    const Backend::Processor processor = factsOfDelegate(name).processor;
    return {.name = name, .processor = processor, .isOfHost = processor == Backend::Cpu};
}

} // namespace nnscope::litert
