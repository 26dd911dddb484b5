// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/dataexport.h"

#include "model/report/chrometrace.h"
#include "model/report/csvtables.h"

namespace nnscope {

void exportData(const Statistics& statistics, DataKind kind, const QString& path, const std::stop_token& stop,
                const QString& partial)
{
    // An input that could have had spans gives an empty table. One that cannot is not passed off as that.
    const Trace& trace = *statistics.trace;
    if (kind != DataKind::Layers && (trace.has(Content::LayerTimes) || trace.has(Content::Inferences)))
        trace.require(Content::Timeline);
    OutputFile file(path);
    switch (kind) {
    case DataKind::Layers:
        writeLayersCsv(statistics, partial, file);
        break;
    case DataKind::Executions:
        writeExecutionsCsv(statistics, file, stop);
        break;
    case DataKind::Trace:
        writeChromeTrace(statistics, partial, file, stop);
        break;
    }
    if (!stop.stop_requested())
        file.commit();
}

} // namespace nnscope
