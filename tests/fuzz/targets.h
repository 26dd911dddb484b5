// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <cstddef>
#include <cstdint>

/// Joins a copy of the profile to a model or a graph, and finds what there is to find, unless that is refused.
void judgeJoined(const nnscope::Trace& profile, const nnscope::Trace& description);

struct ExecutorchSample {
    nnscope::Trace run;
    nnscope::Trace program;
    nnscope::Trace record;
};
const ExecutorchSample& executorchSample();

void fuzzCapture(const std::uint8_t* data, std::size_t size);
void fuzzCompanion(const std::uint8_t* data, std::size_t size);
void fuzzReport(const std::uint8_t* data, std::size_t size);
void fuzzModel(const std::uint8_t* data, std::size_t size);
void fuzzLitert(const std::uint8_t* data, std::size_t size);
void fuzzOnnx(const std::uint8_t* data, std::size_t size);
void fuzzOnnxRuntime(const std::uint8_t* data, std::size_t size);
void fuzzEtDump(const std::uint8_t* data, std::size_t size);
void fuzzPte(const std::uint8_t* data, std::size_t size);
void fuzzEtRecord(const std::uint8_t* data, std::size_t size);
