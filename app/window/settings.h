// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/selection.h"

#include <QByteArray>
#include <QStringList>

/// What nnscope remembers from one start to the next. Released keys keep their meaning for good.
namespace nnscope::settings {

/// Newest first. Each entry is the files of one run, or a sweep's folder.
QList<QStringList> recentInputs();
void addRecentInput(const QStringList& paths);

/// Until the user has chosen, it follows the desktop.
bool darkTheme();
void setDarkTheme(bool dark);

QByteArray windowGeometry();
void setWindowGeometry(const QByteArray& geometry);

struct ViewState {
    QByteArray docks;
    bool byLayer = false;
    std::optional<ColorMode> colorMode; ///< Unset until the user has chosen.
};

ViewState viewState();
void setViewState(const ViewState& state);

} // namespace nnscope::settings
