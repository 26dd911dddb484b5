// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/timelinenavigator.h"

namespace nnscope {

// What keys and buttons do with the timeline's selection. A `direction` is 1 or -1.

/// Selects the neighbouring span of the current row, or pans if the row has none.
void stepInRow(TimelineNavigator& navigator, int direction);
void stepAcrossRows(TimelineNavigator& navigator, int direction);
void toggleCurrentFold(TimelineNavigator& navigator);

/// Pins the rows, or unpins them if all are pinned.
void togglePins(TimelineNavigator& navigator, const std::vector<RowKey>& rows);
void hideRows(TimelineNavigator& navigator, const std::vector<RowKey>& rows);
void showHiddenRows(TimelineNavigator& navigator);

std::vector<RowKey> rowsOfSelectedLayers(const TimelineScene& scene);

/// The current row, or those of the selected layers if it is one of them.
std::vector<RowKey> chosenRows(const TimelineScene& scene);

/// Null unless the selected span is a note.
const Note* selectedNote(const TimelineScene& scene);

/// Selects the inference and zooms to it.
void goToInference(TimelineNavigator& navigator, Maybe<InferenceId> inference);
void stepInference(TimelineNavigator& navigator, int direction);

/// Measures the selected span, or else what is in view.
void measureSelection(TimelineNavigator& navigator);
void filterToMeasured(TimelineNavigator& navigator);

/// Drops the measured range, or else the selection.
void dismiss(TimelineNavigator& navigator);

} // namespace nnscope
