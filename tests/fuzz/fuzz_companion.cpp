// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/armnn/capture/recordingreader.h"
#include "tests/fuzz/targets.h"

#include <QFile>

using namespace nnscope;

// A companion file, beside a real recording.
void fuzzCompanion(const std::uint8_t* data, std::size_t size)
{
    static const QByteArray whole = [] {
        QFile file(QStringLiteral(NNSCOPE_SOURCE_DIR "/resources/samples/loaded-half-way.20.08.bin"));
        if (!file.open(QIODevice::ReadOnly))
            std::abort();
        return file.readAll();
    }();
    // Reading all of it takes far longer than the companion does, and only `interference` needs so many inferences.
    constexpr qsizetype FirstInference = 5252;
    const QByteArray recording = size % 32 == 0 ? whole : whole.first(FirstInference);

    companion::Packed packed{{}, QByteArrayView(data, qsizetype(size)).toByteArray(), {.isWhole = true}};
    packed.input.append(recording);
    RecordingReader reader({});
    reader.takeCompanion(packed);
    reader.feed(std::as_bytes(std::span(recording.data(), std::size_t(recording.size()))));
    const TracePtr trace = reader.finish();
    // Nothing in it may cost the recording its times.
    if (trace->executions.empty())
        std::abort();
    findingsOf(*computeStatistics(trace));
}
