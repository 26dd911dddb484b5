// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/document/items/lives.h"
#include "model/document/selection.h"

namespace nnscope {

/// Every text in these is plain, and may come from the input.
struct FactLine {
    QString key;
    QString value;
    std::optional<Selected> link; ///< Where a click on its name leads.
    QString fullName; ///< For the tooltip of a link, where its name is a label.

    bool operator==(const FactLine&) const = default;
};

struct FactSection {
    enum Form {
        Properties, ///< A short key, and a value that may be long or a link.
        List, ///< A name that may be long or a link, and a short figure.
    };

    QString heading;
    Form form = Properties;
    std::vector<FactLine> facts;
    QString note;

    void add(const QString& key, const QString& value, const std::optional<Selected>& link = {})
    {
        if (!value.isEmpty() || form == List)
            facts.push_back({key, value, link});
    }
    bool operator==(const FactSection&) const = default;
};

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
FactLine linkToLayer(const Trace& trace, Index layer, const QString& figure = {});
QString inferenceTitle(const Inference& inference);
void addLife(FactSection& section, const Life& life);

/// The executions without an end, of a workload or of an inference. The other is NoIndex.
FactSection unfinishedSection(const Trace& trace, Index workload, Index inference);
FactSection propertySection(const QString& heading, const std::vector<Property>& properties);

} // namespace nnscope
