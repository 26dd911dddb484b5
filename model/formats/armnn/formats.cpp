// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/formats.h"

#include "decoder/streamdecoder.h"
#include "model/base/error.h"
#include "model/formats/armnn/advice.h"
#include "model/formats/armnn/capture/recordingreader.h"
#include "model/formats/armnn/capture/streamdump.h"
#include "model/formats/armnn/report/reportfile.h"

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

Format::Match matchCapture(const QByteArray& beginning)
{
    if (decoder::startsStream(std::as_bytes(std::span(beginning.constData(), beginning.size()))))
        return Format::Yes;
    if (beginning.isEmpty()) {
        throw Error(
            u"is empty. Arm NN writes a capture in blocks and finishes it at a clean exit, so the application may "
            "still be starting, or was killed early."_s);
    }
    if (beginning.startsWith(QByteArrayView("\0\0\1\0\0\0\0\0", 8))) {
        throw Error(
            u"is the runtime's incoming capture file, which holds only the commands sent to it. Open the outgoing "
            "capture file instead (-j, or m_OutgoingCaptureFile)."_s);
    }
    if (beginning.size() < qsizetype(decoder::StreamSignatureSize) && beginning.startsWith('\0'))
        throw Error(u"is cut short before the end of its first packet's header."_s);
    return Format::No;
}

} // namespace

Format captureFormat()
{
    return {
        .name = u"capture"_s,
        .description = u"an Arm NN capture"_s,
        .howToGet = u"ExecuteNetwork writes a capture with -a --timeline-profiling -g -j FILE."_s,
        .suffixes = {u"bin"_s},
        .adds = u"the runtime's own timeline and graph"_s,
        .rank = Format::Recording,
        .canFollow = true,
        .match = matchCapture,
        .open = [](const QString& path) -> std::unique_ptr<Reader> { return std::make_unique<RecordingReader>(path); },
        .openDump = openStreamDump};
}

Format reportFormat()
{
    return {.name = u"report"_s,
            .description = u"a profiler report"_s,
            .howToGet = u"For a report, use %1."_s.arg(ToGetReport.of({})),
            .suffixes = {u"json"_s, u"log"_s, u"txt"_s},
            .adds = u"operator kinds, kernels and shapes"_s,
            .isText = true,
            // It may stand anywhere in a log.
            .match = [](const QByteArray&) { return Format::Maybe; },
            // ExecuteNetwork calls backends invalid that are yet to be loaded, and then goes on.
            .failure =
                uR"(\b(?|Fatal: (?!The list of preferred devices)(.+)|Fatal: (.+)(?=\s*(?:.*Shutdown time.*\s*)?\z)|)"
                uR"(Arm[nN][nN] Error: (.+)|Error: ((?:Failed to parse|An error occurred (?:when|attempting)) .+)))"_s,
            .causeOfFailure =
                uR"(\b(?:ERROR|Error): ((?:Layer of type|None of the preferred|Failed|Some backend) .+))"_s,
            .open = [](const QString&) { return openReport(); }};
}

} // namespace nnscope::armnn
