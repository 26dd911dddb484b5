// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/dotlayout.h"

#include "model/base/error.h"
#include "model/files/installation.h"
#include "model/text/format.h"

#include <QLineF>
#include <QProcess>
#include <QSet>
#include <QTextStream>

#include <algorithm>
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double PointsPerInch = 72;

/// In steps, so that a digit more in a name does not make like blocks differ.
QSizeF sizeForDot(const Level::Box& box)
{
    constexpr double Step = 12;
    return {box.isFrame ? box.size.width() : Step * std::ceil(box.size.width() / Step), box.size.height()};
}

QByteArray nameOfEnd(const Level::End& end, char portPrefix)
{
    return end.box ? 'b' + QByteArray::number(*end.box) : portPrefix + QByteArray::number(end.port);
}

/// The names along the longest way down through the level, with its ports. It is kept straight.
QByteArrayList spineOf(const Level& level)
{
    std::vector<int> lengths(level.boxes.size(), 0);
    std::vector<const Level::Link*> arrivals(level.boxes.size());
    for (Index box = 0; box < level.boxes.size(); ++box) {
        for (const Level::Link& link : level.links) {
            if (link.to.box != box || (link.from.box && *link.from.box > box))
                continue;
            if (const int length = 1 + (link.from.box ? lengths[*link.from.box] : 0); length > lengths[box]) {
                lengths[box] = length;
                arrivals[box] = &link;
            }
        }
    }
    const Level::End last{static_cast<Index>(std::ranges::max_element(lengths) - lengths.begin())};
    QByteArrayList spine{nameOfEnd(last, 'o')};
    for (const Level::Link* link = arrivals[*last.box]; link;
         link = link->from.box ? arrivals[*link->from.box] : nullptr)
        spine.prepend(nameOfEnd(link->from, 'i'));
    for (const Level::Link& link : level.links) {
        if (link.from.box == last.box && !link.to.box)
            return spine << nameOfEnd(link.to, 'o');
    }
    return spine;
}

/// A label that takes up this much room and has no text.
QString blankLabel(QSizeF size)
{
    return u"<<table border=\"0\" cellpadding=\"0\" cellspacing=\"0\" fixedsize=\"true\" width=\"%1\" height=\"%2\">"
           "<tr><td></td></tr></table>>"_s.arg(qRound(size.width()))
               .arg(qRound(size.height()));
}

QByteArray dotSource(const Level& level)
{
    const QByteArrayList spine = spineOf(level);
    QByteArray source;
    QTextStream out(&source);
    out << "digraph { nodesep=0.16; ranksep=0.18;\n"
        << "node [shape=box, fixedsize=true, label=\"\", width=0.02, height=0.02]; edge [arrowhead=none];\n";
    for (Index box = 0; box < level.boxes.size(); ++box) {
        const QByteArray name = nameOfEnd({box}, 'b');
        const QSizeF inches = sizeForDot(level.boxes[box]) / PointsPerInch;
        out << name << " [width=" << inches.width() << " height=" << inches.height() << "];\n";
    }
    for (const auto& [prefix, count] : {std::pair('i', level.inPorts), {'o', level.outPorts}}) {
        out << "{ rank=" << (prefix == 'i' ? "source" : "sink") << ";\n";
        for (Index port = 0; port < count; ++port)
            out << nameOfEnd({{}, port}, prefix) << ";\n";
        out << "}\n";
    }
    QSet<QByteArray> written;
    for (const Level::Link& link : level.links) {
        const QByteArray edge = nameOfEnd(link.from, 'i') + " -> " + nameOfEnd(link.to, 'o');
        if (written.contains(edge))
            continue;
        written << edge;
        out << edge << " [";
        if (const qsizetype step = spine.indexOf(nameOfEnd(link.from, 'i'));
            step >= 0 && spine.value(step + 1) == nameOfEnd(link.to, 'o'))
            out << " weight=50";
        if (link.from.box && level.boxes[*link.from.box].isFrame)
            out << " tailport=s";
        if (link.to.box && level.boxes[*link.to.box].isFrame)
            out << " headport=n";
        if (!link.label.isEmpty())
            out << " label=" << blankLabel(link.label);
        out << "];\n";
    }
    out << "}\n" << Qt::flush;
    return source;
}

std::optional<QByteArray> runDot(const QByteArray& source, const std::stop_token& stop)
{
    QProcess dot;
    dot.start(helperProgram(u"dot"_s), {u"-Tplain"_s});
    if (!dot.waitForStarted()) {
        throw Error(u"The graph needs Graphviz's dot program, which could not be started. "
                    "Install it with: sudo apt install graphviz"_s);
    }
    dot.write(source);
    dot.closeWriteChannel();
    while (dot.state() != QProcess::NotRunning) {
        if (stop.stop_requested())
            dot.kill();
        dot.waitForFinished(10);
    }
    if (stop.stop_requested())
        return std::nullopt;
    QByteArray output = dot.readAllStandardOutput();
    // It also exits with 1 after troubles that it got over, so the output decides.
    if (dot.exitStatus() == QProcess::CrashExit || output.isEmpty()) {
        const QString said = QString::fromLocal8Bit(dot.readAllStandardError()).section(u'\n', 0, 0).left(200);
        throw Error(u"Graphviz's dot could not lay out the graph: %1"_s.arg(
            said.isEmpty() ? u"it ended without a result."_s : printable(said)));
    }
    return output;
}

/// One graph in dot's format `plain`, in points, and with the y axis pointing down.
class DotAnswer {
public:
    explicit DotAnswer(const QByteArray& text)
    {
        for (const QByteArray& line : text.split('\n')) {
            const QList<QByteArray> words = line.split(' ');
            m_lines.insert(words.mid(0,
                                     words.front() == "edge"       ? 3
                                         : words.front() == "node" ? 2
                                                                   : 1)
                               .join(' '),
                           words);
        }
        size = QSizeF(lineOf("graph").value(2).toDouble(), lineOf("graph").value(3).toDouble()) * PointsPerInch;
    }

    QSizeF size;

    QPointF centerOf(const QByteArray& node) const { return pointIn(lineOf("node " + node), 2); }

    std::pair<Spline, std::optional<QPointF>> routeOf(const Level::Link& link) const
    {
        const QList<QByteArray> words = lineOf("edge " + nameOfEnd(link.from, 'i') + ' ' + nameOfEnd(link.to, 'o'));
        const qsizetype end = std::min<qsizetype>(4 + 2 * words.value(3).toInt(), words.size());
        Spline spline;
        for (qsizetype word = 4; word < end; word += 2)
            spline << pointIn(words, word);
        if (spline.size() < 4)
            throwIncomplete();
        // A style and a colour come last, and any label before them.
        return {spline, words.size() > end + 2 ? std::optional(pointIn(words, words.size() - 4)) : std::nullopt};
    }

private:
    [[noreturn]] static void throwIncomplete()
    {
        throw Error(u"Graphviz's dot could not lay out the graph: its result lacks some of the layers."_s);
    }

    QList<QByteArray> lineOf(const QByteArray& start) const
    {
        if (!m_lines.contains(start))
            throwIncomplete();
        return m_lines.value(start);
    }

    QPointF pointIn(const QList<QByteArray>& words, qsizetype first) const
    {
        return {words.value(first).toDouble() * PointsPerInch,
                size.height() - words.value(first + 1).toDouble() * PointsPerInch};
    }

    QHash<QByteArray, QList<QByteArray>> m_lines;
};

LevelLayout readLayout(const Level& level, const DotAnswer& answer)
{
    const QByteArrayList spine = spineOf(level);
    LevelLayout layout{answer.size};
    for (Index box = 0; box < level.boxes.size(); ++box) {
        QRectF& place = layout.boxes.emplace_back(QPointF(), sizeForDot(level.boxes[box]));
        place.moveCenter(answer.centerOf(nameOfEnd({box}, 'b')));
        if (layout.axis == 0 && spine.contains(nameOfEnd({box}, 'b')))
            layout.axis = place.center().x();
    }
    for (Index port = 0; port < level.inPorts; ++port)
        layout.inPorts.push_back(answer.centerOf(nameOfEnd({{}, port}, 'i')).x());
    for (Index port = 0; port < level.outPorts; ++port)
        layout.outPorts.push_back(answer.centerOf(nameOfEnd({{}, port}, 'o')).x());

    for (const Level::Link& link : level.links) {
        auto [spline, label] = answer.routeOf(link);
        // Dot takes a frame for a plain box, and knows nothing of its ports.
        if (link.from.box && level.boxes[*link.from.box].isFrame)
            spline[0].rx() = spline[1].rx() = layout.boxes[*link.from.box].left() + link.from.x;
        if (link.to.box && level.boxes[*link.to.box].isFrame)
            spline.back().rx() = spline[spline.size() - 2].rx() = layout.boxes[*link.to.box].left() + link.to.x;
        if (!link.from.box)
            spline.front() = {layout.inPorts[link.from.port], 0};
        if (!link.to.box)
            spline.back() = {layout.outPorts[link.to.port], layout.size.height()};
        layout.links.push_back(spline);
        layout.labels.push_back(label);
    }
    return layout;
}

} // namespace

std::vector<LevelLayout> DotLayouts::layOut(const std::vector<const Level*>& levels, const std::stop_token& stop)
{
    QByteArrayList sources;
    QSet<QByteArray> unanswered;
    for (const Level* level : levels) {
        sources << dotSource(*level);
        if (!m_answers.contains(sources.back()))
            unanswered << sources.back();
    }
    if (const QByteArrayList asked = unanswered.values(); !asked.isEmpty()) {
        std::optional<QByteArray> output = runDot(asked.join(), stop);
        if (!output)
            return {};
        const QByteArrayList answers = output->replace("\nstop\n", "\f").split('\f');
        for (qsizetype graph = 0; graph < asked.size(); ++graph)
            m_answers.insert(asked[graph], answers.value(graph));
    }

    std::vector<LevelLayout> layouts;
    for (qsizetype level = 0; level < sources.size(); ++level)
        layouts.push_back(readLayout(*levels[level], DotAnswer(m_answers.value(sources[level]))));
    return layouts;
}

} // namespace nnscope
