// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/base/error.h"
#include "model/formats/executorch/formats.h"
#include "model/formats/executorch/modules.h"
#include "model/formats/inputfile.h"
#include "model/formats/join/join.h"
#include "tests/fuzz/targets.h"

using namespace nnscope;

namespace {

// Checksums would keep nearly every change from the JSON, so its three members may also stand as lines.
TracePtr readZipOrLines(QByteArrayView bytes)
{
    if (!bytes.startsWith("PK")) {
        const QByteArrayList lines = bytes.toByteArray().split('\n');
        return executorch::traceOfRecord(executorch::parseRecord({lines.value(0), lines.value(1), lines.value(2)}));
    }
    const std::unique_ptr<Reader> reader = executorch::recordFormat().open({});
    reader->feed(std::as_bytes(std::span(bytes.data(), std::size_t(bytes.size()))));
    return reader->finish();
}

Trace readSample(const char* suffix)
{
    const QString stem = QStringLiteral(NNSCOPE_SOURCE_DIR "/resources/samples/executorch/partitions.xnnpack.");
    return *InputFile(stem + QLatin1StringView(suffix)).readWhole().front();
}

} // namespace

const ExecutorchSample& executorchSample()
{
    static const ExecutorchSample sample{readSample("etdp"), readSample("pte"), readSample("etrecord")};
    return sample;
}

// An ETRecord, joined to a real run with and without its program.
void fuzzEtRecord(const std::uint8_t* data, std::size_t size)
{
    static const Trace placed = [] {
        Trace run = executorchSample().run;
        joinDescription(run, executorchSample().program);
        return run;
    }();
    try {
        const TracePtr record = readZipOrLines({data, qsizetype(size)});
        judgeJoined(executorchSample().run, *record);
        judgeJoined(placed, *record);
    } catch (const Error&) {
        // A refusal with a message is a right answer.
    }
}
