// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/text/shortnames.h"
#include "views/timeline/timelinerows.h"

#include <QHash>
#include <QStringList>

#include <functional>
#include <map>
#include <tuple>

namespace nnscope {

/// The ever shorter forms of the names of spans and rows. A name is kept apart from the others of its sort, in view or
/// not, so that it stays the same during a pan. Forms are made when they are first asked for.
class NameForms {
public:
    /// The shortest forms of an execution count on its block being named above it.
    QStringList ofSpan(const Statistics& statistics, SpanRef span);
    QStringList ofLayer(const Trace& trace, LayerId layer);
    QStringList ofRow(const TimelineRows& rows, const Row& row);

    /// After a new snapshot, or new rows. Forms are made anew only for names that then turn out to differ.
    void doubt();
    void doubtRows() { m_sets[{Rows, {}, 0}].isCurrent = false; }

private:
    enum Sort { Layers, LayersOfBlock, Stages, Blocks, Kernels, Steps, Rows };

    /// With a network and one of its blocks, as far as the sort goes by those.
    using Key = std::tuple<Sort, Maybe<NetworkId>, Index>;

    struct NameSet {
        QStringList names;
        ShortNames shortNames;
        QHash<QString, QStringList> forms; ///< Those asked for so far.
        bool isCurrent = false;
    };

    QStringList ofLayerInBlock(const Statistics& statistics, LayerId layer);
    QStringList among(const Key& key, const QString& name, const std::function<void(QStringList&)>& listNames);

    std::map<Key, NameSet> m_sets;
};

} // namespace nnscope
