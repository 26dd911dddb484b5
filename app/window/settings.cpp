// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/settings.h"

#include "model/files/usersettings.h"

#include <QGuiApplication>
#include <QPalette>

namespace nnscope::settings {
namespace {

constexpr auto RecentKey = "files/recent";
constexpr auto PathsKey = "paths";
constexpr auto DarkKey = "window/dark";
constexpr auto GeometryKey = "window/geometry";
constexpr auto DocksKey = "view/docks";
constexpr auto ByLayerKey = "view/byLayer";
constexpr auto ColorByBackendKey = "view/colorByBackend";
constexpr auto ColorByKindKey = "view/colorByKind";

} // namespace

QList<QStringList> recentInputs()
{
    QSettings stored;
    QList<QStringList> inputs;
    const int count = stored.beginReadArray(RecentKey);
    for (int entry = 0; entry < count; ++entry) {
        stored.setArrayIndex(entry);
        if (const QStringList paths = stored.value(PathsKey).toStringList(); !paths.isEmpty())
            inputs << paths;
    }
    return inputs;
}

void addRecentInput(const QStringList& paths)
{
    constexpr int MostRecent = 10;
    QList<QStringList> inputs = recentInputs();
    inputs.removeAll(paths);
    inputs.prepend(paths);
    changeSettings([&](QSettings& stored) {
        stored.beginWriteArray(RecentKey);
        for (int entry = 0; entry < std::min<qsizetype>(MostRecent, inputs.size()); ++entry) {
            stored.setArrayIndex(entry);
            stored.setValue(PathsKey, inputs[entry]);
        }
        stored.endArray();
    });
}

bool darkTheme()
{
    return QSettings().value(DarkKey, QGuiApplication::palette().window().color().lightness() < 128).toBool();
}

void setDarkTheme(bool dark)
{
    storeSetting(DarkKey, dark);
}

QByteArray windowGeometry()
{
    return QSettings().value(GeometryKey).toByteArray();
}

void setWindowGeometry(const QByteArray& geometry)
{
    storeSetting(GeometryKey, geometry);
}

ViewState viewState()
{
    const QSettings stored;
    const ColorMode colorMode = stored.value(ColorByBackendKey).toBool() ? ColorMode::Backend
        : stored.value(ColorByKindKey).toBool()                          ? ColorMode::Kind
                                                                         : ColorMode::Time;
    return {stored.value(DocksKey).toByteArray(), stored.value(ByLayerKey).toBool(),
            stored.contains(ColorByBackendKey) ? std::optional(colorMode) : std::nullopt};
}

void setViewState(const ViewState& state)
{
    changeSettings([&](QSettings& stored) {
        stored.setValue(DocksKey, state.docks);
        stored.setValue(ByLayerKey, state.byLayer);
        if (!state.colorMode)
            return;
        stored.setValue(ColorByBackendKey, state.colorMode == ColorMode::Backend);
        stored.setValue(ColorByKindKey, state.colorMode == ColorMode::Kind);
    });
}

} // namespace nnscope::settings
