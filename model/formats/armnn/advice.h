// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// Everything that names an option of Arm NN, for the tool that ran it where that is known.
namespace nnscope::armnn {

/// The values of RunInfo::tool.
constexpr QStringView Delegate = u"delegate";
constexpr QStringView ExecuteNetwork = u"ExecuteNetwork";

/// The ways to do a thing, in words that can end a sentence.
struct ToolWays {
    QStringView executeNetwork;
    QStringView delegate;
    QStringView application;

    /// All three for an unknown tool.
    QString of(const QString& tool) const;
};

constexpr ToolWays ToGetReport{u"-e", u"enable-internal-profiling=1",
                               u"GetProfiler(id)->EnableProfiling(true) and later Print"};
constexpr ToolWays ToTimeGpu{u"-e", u"enable-internal-profiling=1 and gpu-enable-profiling=1",
                             u"m_EnableGpuProfiling and EnableProfiling(true)"};

Advice advise(Topic topic, const Trace& trace, Maybe<LayerId> layer);

} // namespace nnscope::armnn
