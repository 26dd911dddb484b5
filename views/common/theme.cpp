// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/theme.h"

#include "model/trace/layer.h"
#include "views/common/widgetstyle.h"

#include <QApplication>
#include <QToolTip>

#include <array>
#include <cmath>

namespace nnscope {
namespace {

bool darkThemeApplied = false;

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.panel, theme.panel);
    palette.setColor(QPalette::Base, theme.background);
    palette.setColor(QPalette::AlternateBase, Theme::blend(theme.background, theme.panel, 0.6));
    palette.setColor(QPalette::ToolTipBase, theme.background);
    palette.setColor(QPalette::Mid, theme.border);
    // The light accent of the dark theme would need dark text, which looks dim among rows of light text.
    palette.setColor(QPalette::Highlight, Theme::blend(theme.accent, theme.background, theme.isDark ? 0.5 : 0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::LinkVisited, theme.accent);
    palette.setColor(QPalette::PlaceholderText, theme.mutedText);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, Theme::blend(theme.text, theme.panel, 0.55));
    }
    return palette;
}

/// As WCAG defines it.
double luminanceOf(const QColor& color)
{
    static const std::array<double, 256> linear = [] {
        std::array<double, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const double part = static_cast<double>(level) / 255;
            table[level] = part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        }
        return table;
    }();
    return 0.2126 * linear[color.red()] + 0.7152 * linear[color.green()] + 0.0722 * linear[color.blue()];
}

} // namespace

const Theme& Theme::light()
{
    static const Theme theme{
        .isDark = false,
        .background = QColor(0xffffff),
        .panel = QColor(0xf2f4f7),
        .text = QColor(0x1d2530),
        .mutedText = QColor(0x566270),
        .grid = QColor(0xe6e9ee),
        .border = QColor(0xc5ccd6),
        .accent = QColor(0x1a65c2),
        .mark = QColor(0x9a35bb),
        .inference = QColor(0x6f8fb8),
        .neutral = QColor(0xbcc4cf),
        .warning = QColor(0xb0440a),
        .outlier = QColor(0x4b2a9d),
        .slower = QColor(0xad4b00),
        .faster = QColor(0x08679c),
    };
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{
        .isDark = true,
        .background = QColor(0x191d23),
        .panel = QColor(0x242a32),
        .text = QColor(0xe3e7ed),
        .mutedText = QColor(0x9aa5b4),
        .grid = QColor(0x2c333d),
        .border = QColor(0x454f5c),
        .accent = QColor(0x66aaff),
        .mark = QColor(0xdd8cf5),
        .inference = QColor(0x5677a3),
        .neutral = QColor(0x525c6a),
        .warning = QColor(0xf5924a),
        .outlier = QColor(0xc9b0ff),
        .slower = QColor(0xf08a3c),
        .faster = QColor(0x56b4e9),
    };
    return theme;
}

const Theme& Theme::current()
{
    return darkThemeApplied ? dark() : light();
}

void Theme::apply(const Theme& theme)
{
    darkThemeApplied = theme.isDark;
    if (!qobject_cast<WidgetStyle*>(QApplication::style()))
        QApplication::setStyle(new WidgetStyle);
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(QApplication::palette());
}

QColor Theme::heat(double fraction) const
{
    using Stops = std::array<QRgb, 4>;
    const Stops stops =
        isDark ? Stops{0x46566b, 0x8f7a55, 0xd98e3f, 0xffb95e} : Stops{0xc3d2e3, 0xf3d394, 0xec9648, 0xbf4420};
    const double position = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return blend(QColor(stops[below]), QColor(stops[below + 1]), position - static_cast<double>(below));
}

QColor Theme::backend(const Backend& backend) const
{
    if (backend.name.isEmpty())
        return neutral;
    constexpr std::array<QRgb, 4> VendorColors{0xcc79a7, 0x9a8ae0, 0xd6c84a, 0xb08968};
    const QRgb color = backend.isReference  ? 0xe6a532
        : backend.processor == Backend::Cpu ? 0x56a8e0
        : backend.processor == Backend::Gpu ? 0x2fae8b
                                            : VendorColors[qChecksum(backend.name.toUtf8()) % VendorColors.size()];
    return blend(QColor(color), background, 0.15);
}

// Nine hues cannot stay apart for everybody, so those that can be confused differ in lightness.
QColor Theme::family(OperatorFamily family) const
{
    const auto either = [this](QRgb onLight, QRgb onDark) { return QColor(isDark ? onDark : onLight); };
    using enum OperatorFamily;
    switch (family) {
    case Convolution:
        return either(0x494cb2, 0x5562d0);
    case DepthwiseConvolution:
        return either(0x6daeff, 0x84d9ff);
    case MatrixProduct:
        return either(0x743979, 0x8457a0);
    case Pooling:
        return either(0x158159, 0x249a76);
    case Activation:
        return either(0xefe15d, 0xf9d96b);
    case Elementwise:
        return either(0xd97d3e, 0xdc8944);
    case Normalisation:
        return either(0xae2436, 0xb43a40);
    case Rearranging:
        return either(0xa2e68a, 0xabd4a4);
    case Other:
        return either(0xdfa094, 0xc987b9);
    case Unknown:
        break;
    }
    return neutral;
}

QColor Theme::textOn(const QColor& fill)
{
    // Here both have a contrast of 4.58 to 1. With any softer black, some fills would have less than 4.5.
    constexpr double EvenLuminance = 0.179;
    return luminanceOf(fill) > EvenLuminance ? Qt::black : Qt::white;
}

QColor Theme::blend(const QColor& from, const QColor& to, double fraction)
{
    const auto mix = [fraction](int first, int second) { return qRound(first + (second - first) * fraction); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor Theme::translucent(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

} // namespace nnscope
