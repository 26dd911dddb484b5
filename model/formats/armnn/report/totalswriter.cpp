// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/report/totalswriter.h"

#include "model/formats/armnn/report/workloadname.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

void writeTotals(TraceWriter& writer, const armnn::TotalsTable& table)
{
    const auto tallyOf = [](const armnn::EventTotals& row) { return Tally{row.count, row.total, row.min, row.max}; };
    const auto named = [&](const char* name) {
        const auto row = std::ranges::find(table.rows, name, &armnn::EventTotals::name);
        return row == table.rows.end() ? Tally() : tallyOf(*row);
    };
    const Index id = writer.addNetwork(std::nullopt);
    const Tally inferences = named("EnqueueWorkload");
    writer.setInferenceTotals(id, inferences);

    QStringList events;
    for (const armnn::EventTotals& row : table.rows)
        events << QString::fromStdString(row.name);
    const QStringList vendors = vendorsOf(events);
    double inWorkloads = 0;
    for (const armnn::EventTotals& row : table.rows) {
        if (!row.name.ends_with("_Execute"))
            continue;
        const WorkloadName name = parseWorkloadName(QString::fromStdString(row.name), vendors);
        Layer& layer = writer.trace().layers[addWorkloadLayer(writer, id, name, std::nullopt)];
        // Layers without names share the row of their class.
        if (name.layer.isEmpty() && inferences.count > 0 && row.count >= 2 * inferences.count)
            layer.fullName += u" (all %1)"_s.arg(formatCount(row.count / inferences.count));
        writer.setWorkloadTotals(layer.workloads.front(), tallyOf(row));
        inWorkloads += static_cast<double>(row.total);
    }

    // A paste seldom keeps the empty line that ends a table, but the sum shows whether rows are missing.
    const Tally execute = named("Execute");
    const bool addsUp = execute.count > 0 && inWorkloads >= 0.9 * static_cast<double>(execute.total);
    Network& network = writer.trace().networks[id];
    network.completeness =
        inferences.count > 0 && (table.isWhole || addsUp) ? Completeness::Whole : Completeness::Partial;
    network.structure = Structure::Unordered;
}

} // namespace nnscope
