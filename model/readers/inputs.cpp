// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/inputs.h"

#include "model/join/join.h"
#include "model/readers/armnn/capture/recordingreader.h"
#include "model/readers/armnn/report/reportfile.h"
#include "model/readers/inputfile.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

TracePtr readWhole(InputFile& file, const std::stop_token& stop, const ProgressHandler& progress)
{
    if (!file.isCapture()) {
        TracePtr report = readReport(file.device(), stop, progress);
        if (!report)
            throw stop.stop_requested() ? Error(u"Reading %1 was cancelled."_s.arg(file.name())) : file.unknownKind();
        return report;
    }
    constexpr int ChunksPerProgress = 256;
    RecordingReader reader(file.device().fileName());
    for (int chunk = 1; !stop.stop_requested() && !reader.hasStopped(); ++chunk) {
        const decoder::Bytes bytes = file.read();
        if (bytes.empty())
            break;
        reader.feed(bytes);
        if (progress && chunk % ChunksPerProgress == 0)
            progress(file.fractionRead());
    }
    return reader.finalSnapshot();
}

} // namespace

TracePtr readInputs(const QStringList& paths, const std::stop_token& stop, const ProgressHandler& progress)
{
    InputFile first(paths.first());
    if (paths.size() == 1)
        return readWhole(first, stop, progress);
    InputFile second(paths.last());
    if (first.isCapture() == second.isCapture()) {
        throw Error(u"%1 and %2 are not a capture and a report, so they cannot be joined. To set two runs against each "
                    "other, compare them."_s.arg(first.name(), second.name()));
    }
    const TracePtr report = readWhole(first.isCapture() ? second : first, stop, {});
    return joinReport(*readWhole(first.isCapture() ? first : second, stop, progress), *report);
}

} // namespace nnscope
