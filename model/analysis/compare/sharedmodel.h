// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <stop_token>

/// Two runs are compared by operator where both have the same model.
namespace nnscope {

/// Whether their models have the same operators between the same tensors, whatever files they came from.
bool runSameGraph(const Network& first, const Network& second);

/// Whether their runtimes read the same format of model.
bool canShareModel(const Trace& first, const Trace& second);

/// The first that any of its networks has, or null.
ModelPtr modelOf(const Trace& trace);

/// The model in a file. Throws Error if the file is anything else.
ModelPtr readModel(const QString& path, const std::stop_token& stop = {});

/// The trace itself if it has that model already, or if only the `other` run's runtime reads its format. Throws Error,
/// naming the `run`, if it did not run the model.
TracePtr withModel(const TracePtr& trace, const Trace& other, const ModelPtr& model, const QString& run);

/// Gives the model that only one of them has to the other. Returns why that cannot be done, or else nothing.
QString lendModel(TracePtr& before, TracePtr& after);

} // namespace nnscope
