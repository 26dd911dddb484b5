// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/selection.h"
#include "views/timeline/rowkey.h"

#include <optional>

/// Where the user was in each of the last files, as the settings hold it.
namespace nnscope {

struct FilePlace {
    std::optional<TimeRange> range; ///< From the beginning of the trace. Unset while the user has done nothing.
    Selected selected;
    std::vector<LayerId> layers;
    RowChoices rows;

    bool operator==(const FilePlace&) const = default;
};

constexpr int MostStoredPlaces = 40;

/// It goes by the file's path and content, and by what it was opened with. Empty if the run is not from a file.
QString placeKeyOf(const Trace& trace);

FilePlace storedPlace(const QString& key);

/// The one used longest ago makes room. Of long lists only the first part is kept.
void storePlace(const QString& key, const FilePlace& place);

/// Passes over what the trace does not have.
void selectAgain(Selection& selection, const Trace& trace, const FilePlace& place);

} // namespace nnscope
