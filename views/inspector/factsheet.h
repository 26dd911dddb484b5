// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/document/items/lives.h"
#include "model/document/selection.h"
#include "model/report/report.h"

namespace nnscope {

struct FactSheet {
    QString category;
    QString title;
    QStringList warnings;
    std::vector<FactSection> sections;
    QString fullName; ///< Shown under the title, unless it is the same.

    bool operator==(const FactSheet&) const = default;
};

/// What the inspector says, above and below the charts of a layer.
struct Description {
    FactSheet summary;
    FactSheet details;
};

/// Parts that several descriptions have.
FactLine linkToLayer(const Trace& trace, LayerId layer, const QString& figure = {});
QString inferenceTitle(const Inference& inference);
void addLife(FactSection& section, const Life& life);

/// The executions without an end, of a workload or of an inference. The other is absent.
FactSection unfinishedSection(const Trace& trace, Maybe<WorkloadId> workload, Maybe<InferenceId> inference);
FactSection propertySection(const QString& heading, const std::vector<Property>& properties);

} // namespace nnscope
