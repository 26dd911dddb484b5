// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/document/items/lives.h"
#include "model/document/selection.h"
#include "model/report/report.h"

namespace nnscope {

/// Sections that are shown on request.
struct Fold {
    QString title;
    std::vector<FactSection> sections;

    bool operator==(const Fold&) const = default;
};

/// Top to bottom.
struct FactSheet {
    QString title;
    QString place; ///< What it is, and where it lies.
    QString lead; ///< What matters most of it, in a sentence or two.
    QStringList warnings;
    std::vector<FactSection> sections;
    std::vector<Fold> folds;

    bool operator==(const FactSheet&) const = default;
};

/// What the inspector says, above and below its charts. Those of a layer belong to the last fold of the summary.
struct Description {
    FactSheet summary;
    FactSheet details;
};

inline const QString SpreadFold = QStringLiteral("Spread and other figures");

/// Parts that several descriptions have.
FactLine linkToLayer(const Trace& trace, LayerId layer, const QString& figure);
QString inferenceTitle(const Inference& inference);
void addLife(FactSection& section, const Life& life);

/// The executions without an end, of a workload or of an inference. The other is absent.
FactSection unfinishedSection(const Trace& trace, Maybe<WorkloadId> workload, Maybe<InferenceId> inference);
FactSection propertySection(const QString& heading, const std::vector<Property>& properties);

} // namespace nnscope
