// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/base/error.h"
#include "model/formats/inputs.h"
#include "model/formats/join/join.h"
#include "model/formats/onnxruntime/profilefile.h"
#include "tests/fuzz/targets.h"

using namespace nnscope;

// A profile in two pieces, by itself and then joined to a real model.
void fuzzOnnxRuntime(const std::uint8_t* data, std::size_t size)
{
    static const TracePtr model = readInputs({QStringLiteral(NNSCOPE_SOURCE_DIR "/tests/data/onnxruntime/loop.onnx")});
    const decoder::Bytes bytes = std::as_bytes(std::span(data, size));
    const std::unique_ptr<Reader> reader = onnxruntime::profileFormat().open({});
    reader->feed(bytes.first(size / 2));
    reader->feed(bytes.subspan(size / 2));
    try {
        const TracePtr profile = reader->finish();
        findingsOf(*computeStatistics(profile));
        const auto joined = std::make_shared<Trace>(*profile);
        joinDescription(*joined, *model);
        findingsOf(*computeStatistics(joined));
    } catch (const Error&) {
        // A refusal with a message is a right answer.
    }
}
