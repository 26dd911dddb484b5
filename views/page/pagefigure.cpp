// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/page/pagefigure.h"

#include "model/base/error.h"
#include "views/export/chartwriter.h"
#include "views/page/inlinesvg.h"

using namespace Qt::StringLiterals;

namespace nnscope {

PageFigure::PageFigure(const std::function<Chart(const ChartOptions&)>& make, ChartOptions options, Layout layout)
    : m_light(make(options))
    , m_layout(layout)
{
    options.dark = true;
    m_dark = make(options);
}

bool PageFigure::isPainted() const
{
    return !m_whyNone.isEmpty() || m_painted == (m_layout == Scrolling ? 2 : 4);
}

QSize PageFigure::bodySize(bool isNarrow) const
{
    // The room that page.css gives them, on a desktop and on a phone.
    constexpr int FullWidth = 960;
    constexpr QSize HalfSize(456, 280);
    constexpr int NarrowWidth = 380;
    if (m_layout == Scrolling)
        return m_light.bodySize;
    const QSize size = m_layout == Half ? HalfSize : QSize(FullWidth, m_light.bodySize.height());
    return {isNarrow ? NarrowWidth : size.width(), size.height()};
}

void PageFigure::paintNext(SvgInliner& inliner, qsizetype room)
{
    const bool isDark = m_painted % 2 == 1;
    const bool isNarrow = m_painted >= 2;
    ++m_painted;
    const QByteArray svg =
        chartBodyAsSvg(isDark ? m_dark : m_light, bodySize(isNarrow), isDark ? Theme::dark() : Theme::light());
    const QString width = m_layout == Scrolling ? QString() : isNarrow ? u" narrow"_s : u" wide"_s;
    try {
        m_pictures += inliner.inlined(svg, (isDark ? u"dark"_s : u"light"_s) + width, m_light.title);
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
    const Html caption = element("figcaption", element("h3", m_light.title) + element("p.note", m_light.subtitle));
    if (!m_whyNone.isEmpty())
        return element("figure", caption + element("p.absent", m_whyNone));

    Html legend;
    for (std::size_t place = 0; place < std::min(m_light.legend.size(), MostLegendEntries); ++place) {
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
