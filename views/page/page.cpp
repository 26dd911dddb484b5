// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/page/page.h"

#include "model/files/outputfile.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFile>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString pageResource(const QString& name)
{
    QFile file(u":/page/"_s + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString themeRule(const Theme& theme)
{
    const std::pair<QString, QColor> colors[]{{u"background"_s, theme.background},
                                              {u"panel"_s, theme.panel},
                                              {u"text"_s, theme.text},
                                              {u"muted"_s, theme.mutedText},
                                              {u"grid"_s, theme.grid},
                                              {u"border"_s, theme.border},
                                              {u"accent"_s, theme.accent},
                                              {u"warning"_s, theme.warning},
                                              {u"slower"_s, theme.slower},
                                              {u"faster"_s, theme.faster},
                                              {u"chosen"_s, Theme::blend(theme.background, theme.accent, 0.14)},
                                              {u"share"_s, Theme::blend(theme.background, theme.accent, 0.25)}};
    QString rule = u":root{"_s;
    for (const auto& [name, color] : colors)
        rule += u"--%1:%2;"_s.arg(name, color.name());
    return rule + u'}';
}

/// What must be known before any figure is believed.
Html pageWarnings(const PageSource& source)
{
    Html warnings = elementIfAny("p.caveat", source.partial);
    if (!source.problems.empty()) {
        const Html link = element("a", countOf(std::ssize(source.problems), "problem"), {{"href", u"#problems"_s}});
        warnings += element("p.caveat", Html(u"The input has "_s) + link + Html(u", which may limit these figures."_s));
    }
    return warnings;
}

Html sectionHtml(const PageSection& section)
{
    Html parts = element("h2", section.title);
    for (const auto& part : section.parts) {
        const auto* figure = std::get_if<PageFigure>(&part);
        parts += (figure ? figure->toHtml() : std::get<Html>(part)) + Html::fromMarkup(u"\n"_s);
    }
    return element("section", parts, {{"id", section.id}});
}

} // namespace

Page::Page(const PageSource& source, const std::stop_token& stop)
    : m_title(source.title)
{
    if (source.ranking) {
        m_header = element("h1", source.title);
        m_answer = rankingAnswer(*source.ranking);
        m_sections = rankingSections(source.ranking);
        return;
    }
    const Statistics& statistics = *source.statistics;
    const Trace& trace = *statistics.trace;
    QStringList origin{describeOrigin(trace, std::nullopt).join(u", "), describeInputs(trace.run)};
    origin.removeAll(QString());
    m_header = element("h1", source.title) + element("p.note", origin.join(u" · "));

    BaselineParts baseline = source.baseline ? baselineParts(source, stop) : BaselineParts();
    m_answer = pageWarnings(source) + networkCards(statistics) + baseline.answer;
    m_sections = {findingsSection(statistics, stop),
                  std::move(baseline.details),
                  networksSection(statistics),
                  chartsSection(source.statistics, stop),
                  timelineSection(source.statistics, stop),
                  graphSection(source.statistics, stop),
                  blocksSection(statistics, stop),
                  layersSection(statistics),
                  notesSection(trace),
                  problemsSection(source.problems),
                  methodSection(source)};
    std::erase_if(m_sections, [](const PageSection& section) { return section.parts.empty(); });
}

bool Page::paintNext()
{
    constexpr qsizetype RoomForOneFigure = 1'000'000;
    constexpr qsizetype RoomForAllFigures = 5'000'000;
    qsizetype room = RoomForAllFigures;
    for (PageSection& section : m_sections) {
        for (auto& part : section.parts) {
            auto* figure = std::get_if<PageFigure>(&part);
            if (figure && !figure->isPainted()) {
                figure->paintNext(m_inliner, std::min(room, RoomForOneFigure));
                return true;
            }
            room -= figure ? figure->paintedSize() : 0;
        }
    }
    return false;
}

Html Page::head(const QString& script) const
{
    const QByteArray hash = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    // Paper is white, whatever the reader's theme.
    const QString style = themeRule(Theme::light()) + u"\n@media screen and (prefers-color-scheme:dark){"_s
        + themeRule(Theme::dark()) + u"}\n"_s + pageResource(u"page.css"_s) + m_inliner.styleSheet();
    return Html::fromMarkup(pageResource(u"head.html"_s).arg(QString::fromLatin1(hash)))
        + element("title", m_title + u" — nnscope"_s) + element("style", Html::fromMarkup(style));
}

Html Page::body() const
{
    Html links;
    Html sections;
    for (const PageSection& section : m_sections) {
        links += element("a", section.title, {{"href", u'#' + section.id}});
        sections += sectionHtml(section);
    }
    return element("header", m_header + element("nav", links))
        + element("main", element("section", m_answer, {{"id", u"answer"_s}}) + sections)
        + element("footer.note", u"Made with nnscope "_s + QCoreApplication::applicationVersion());
}

void Page::write(const QString& path) const
{
    const QString script = pageResource(u"page.js"_s);
    const Html page = element(
        "html", element("head", head(script)) + element("body", body() + element("script", Html::fromMarkup(script))),
        {{"lang", u"en"_s}});
    OutputFile file(path);
    file.write(QByteArrayView("<!DOCTYPE html>\n"), page.markup().toUtf8(), '\n');
    file.commit();
}

} // namespace nnscope
