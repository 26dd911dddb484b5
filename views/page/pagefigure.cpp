// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/page/pagefigure.h"

#include "model/base/error.h"
#include "model/report/reporthtml.h"
#include "views/export/chartwriter.h"
#include "views/page/inlinesvg.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The room that page.css gives a picture on a desktop, a tablet and a phone.
struct ScreenClass {
    const char* name;
    int width;
    int halfWidth;
};
constexpr ScreenClass ScreenClasses[]{{"wide", 960, 456}, {"medium", 620, 620}, {"narrow", 330, 330}};

Html targetHtml(const ChartTarget& target)
{
    Html lines;
    for (const QString& line : target.description.split(u'\n'))
        lines += (lines.isEmpty() ? Html() : Html::fromMarkup(u"\n"_s)) + Html(shortenedTo(300, line));
    const auto number = [](double value) { return QString::number(std::round(value * 10) / 10); };
    const QRectF& area = target.area;
    return element("rect", element("title", lines),
                   {{"x", number(area.x())},
                    {"y", number(area.y())},
                    {"width", number(std::max(area.width(), 1.0))},
                    {"height", number(area.height())},
                    {"data-layers", layerRanges(target.layers)}});
}

Html targetsHtml(std::vector<ChartTarget> targets, const Chart& chart, int width)
{
    for (ChartTarget& target : targets) {
        if (target.area.isNull())
            target.area.adjust(-6, -6, 6, 6);
        else if (chart.hasRows)
            target.area = QRectF(1, target.area.top(), width - 2, target.area.height());
    }
    // One that lies inside another must lie on top.
    std::ranges::stable_sort(targets, std::greater(),
                             [](const ChartTarget& target) { return target.area.width() * target.area.height(); });
    Html all;
    for (const ChartTarget& target : targets)
        all += targetHtml(target);
    return element(chart.hasRows ? "g.targets.rows" : "g.targets", all);
}

} // namespace

PageFigure::PageFigure(const std::function<Chart(const ChartOptions&)>& make, ChartOptions options, Layout layout)
    : m_light(make(options))
    , m_layout(layout)
{
    options.dark = true;
    m_dark = make(options);
}

bool PageFigure::isPainted() const
{
    return !m_whyNone.isEmpty() || m_painted == (m_layout == Scrolling ? 1 : std::ssize(ScreenClasses));
}

void PageFigure::paintNext(SvgInliner& inliner, qsizetype room)
{
    constexpr int HalfHeight = 280;
    const ScreenClass& screen = ScreenClasses[m_painted];
    const QSize size = m_layout == Scrolling ? m_light.bodySize
        : m_layout == Half                   ? QSize(screen.halfWidth, HalfHeight)
                                             : QSize(screen.width, m_light.bodySize.height());
    const bool isLight = m_lightBody.isEmpty();
    const SvgBody body = chartBodyAsSvg(isLight ? m_light : m_dark, size, isLight ? Theme::light() : Theme::dark());
    try {
        const Html themed = element(isLight ? "g.light" : "g.dark", inliner.inlined(body.svg));
        if (isLight) {
            m_lightBody = themed;
            return;
        }
        ++m_painted;
        m_pictures +=
            element("svg", std::exchange(m_lightBody, {}) + themed + targetsHtml(body.targets, m_dark, size.width()),
                    {{"class", m_layout == Scrolling ? QString() : QString::fromLatin1(screen.name)},
                     {"viewBox", u"0 0 %1 %2"_s.arg(size.width()).arg(size.height())},
                     {"width", QString::number(size.width())},
                     {"height", QString::number(size.height())},
                     {"role", u"img"_s},
                     {"aria-label", m_light.title}});
        if (paintedSize() > room)
            throw Error(u"This picture is left out to keep the page small. nnscope can export it by itself."_s);
    } catch (const Error& error) {
        m_pictures = {};
        m_whyNone = error.message();
    }
}

Html PageFigure::toHtml() const
{
    constexpr std::size_t MostLegendEntries = 24;
    const Html caption = element("figcaption",
                                 element("h3", m_light.heading())
                                     + elementIfAny("p.note", m_light.notesUnder(m_light.heading()).join(u" · ")));
    if (!m_whyNone.isEmpty())
        return element("figure", caption + element("p.absent", m_whyNone));

    // A ranked bar has its share beside it, which its colour only repeats.
    const std::size_t entries = m_light.hasRows ? 0 : std::min(m_light.legend.size(), MostLegendEntries);
    Html legend;
    for (std::size_t place = 0; place < entries; ++place) {
        const QString colors =
            u"--light:%1;--dark:%2"_s.arg(m_light.legend[place].color.name(), m_dark.legend[place].color.name());
        legend += element("li", m_light.legend[place].label, {{"style", colors}});
    }
    if (m_light.legend.size() > MostLegendEntries)
        legend += element("li", u"and %1 more"_s.arg(m_light.legend.size() - MostLegendEntries));
    legend = elementIfAny("ul.legend", legend);
    if (m_layout != Scrolling)
        return element(m_layout == Half ? "figure.half" : "figure", caption + m_pictures + legend);
    return element("figure.large", caption + element("div.scrolls", m_pictures, {{"tabindex", u"0"_s}}) + legend,
                   {{"style", u"--width:%1px"_s.arg(m_light.bodySize.width())}});
}

} // namespace nnscope
