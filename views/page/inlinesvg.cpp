// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/page/inlinesvg.h"

#include "model/base/error.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A start tag, without its end.
struct SvgTag {
    QString start;
    QString style;

    void add(QStringView key, const QString& value)
    {
        start.append(u' ').append(key).append(u"=\""_s).append(value.toHtmlEscaped()).append(u'"');
    }
};

bool isSvgStyle(QStringView key)
{
    return key.startsWith(u"fill") || key.startsWith(u"stroke") || key.startsWith(u"font-") || key == u"opacity"
        || key == u"vector-effect";
}

/// A hundredth of a pixel is fine enough.
QString withShortNumbers(QString geometry)
{
    static const QRegularExpression excess(uR"((\.\d\d)\d+(?![\de]))"_s);
    return geometry.contains(u'.') ? geometry.replace(excess, uR"(\1)"_s) : geometry;
}

SvgTag rewrittenTag(const QXmlStreamReader& reader, const QString& idPrefix)
{
    SvgTag tag{u'<' + reader.name().toString(), {}};
    const QString ownLink = u"url(#"_s + idPrefix;
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        const QStringView key = attribute.name();
        const QStringView given = attribute.value();
        const bool isIdle = key == u"font-family" || key == u"space" || (key == u"vector-effect" && given == u"none")
            || (key.startsWith(u"font-") && reader.name() != u"text") || given == u"matrix(1,0,0,1,0,0)";
        if (isIdle)
            continue;
        const QString value = given.toString().replace(u"url(#"_s, ownLink);
        if (key == u"id")
            tag.add(key, idPrefix + value);
        else if (isSvgStyle(key))
            tag.style.append(key).append(u':').append(value).append(key == u"font-size" ? u"px;"_s : u";"_s);
        else
            tag.add(key, key == u"transform" ? value : withShortNumbers(value));
    }
    return tag;
}

/// The room that the chart left for a text. A reader who lacks the font gets another, fitted into the same.
double drawnWidth(const QXmlStreamAttributes& attributes, const QString& text)
{
    const double size = attributes.value(u"font-size"_s).toDouble();
    QFont font(attributes.value(u"font-family"_s).toString());
    font.setPixelSize(std::max(1, qRound(size)));
    font.setBold(attributes.value(u"font-weight"_s).toInt() >= QFont::DemiBold);
    return QFontMetricsF(font).horizontalAdvance(text) * size / font.pixelSize();
}

} // namespace

Html SvgInliner::inlined(const QByteArray& svg)
{
    const QString idPrefix = u"picture%1-"_s.arg(++m_pictures);
    const auto finished = [this](SvgTag tag) {
        if (!tag.style.isEmpty())
            tag.add(u"class", classFor(tag.style));
        return tag.start + u'>';
    };

    QXmlStreamReader reader(svg);
    reader.readNextStartElement();
    QString body;
    std::optional<SvgTag> group; // Held back until it has content, which most never get.
    while (!reader.atEnd()) {
        reader.readNext();
        const QString name = reader.name().toString();
        if (reader.isEndElement() && name != u"svg" && !std::exchange(group, std::nullopt))
            body += u"</%1>"_s.arg(name);
        if (!reader.isStartElement())
            continue;
        if (name == u"title" || name == u"desc") {
            reader.skipCurrentElement();
            continue;
        }
        if (const std::optional<SvgTag> around = std::exchange(group, std::nullopt))
            body += finished(*around);
        SvgTag tag = rewrittenTag(reader, idPrefix);
        if (name == u"g") {
            group = std::move(tag);
        } else if (name == u"text") {
            const QXmlStreamAttributes attributes = reader.attributes();
            const QString text = reader.readElementText();
            tag.add(u"textLength", QString::number(drawnWidth(attributes, text), 'f', 0));
            tag.add(u"lengthAdjust", u"spacingAndGlyphs"_s);
            body += finished(tag) + Html(text).markup() + u"</text>"_s;
        } else {
            body += finished(tag);
        }
    }
    if (reader.hasError())
        throw Error(u"The picture could not be put into the page: %1"_s.arg(reader.errorString()));
    return Html::fromMarkup(body);
}

QString SvgInliner::styleSheet() const
{
    static const QRegularExpression unsafe(uR"([^\w -])"_s);
    const QString family = QFontInfo(QGuiApplication::font()).family().remove(unsafe);
    return u"svg{font-family:\"%1\",Verdana,sans-serif}\n"_s.arg(family) + m_rules.join(u'\n');
}

QString SvgInliner::classFor(const QString& style)
{
    const qsizetype number = m_classes.value(style, m_rules.size());
    const QString name = u's' + QString::number(number);
    if (number == m_rules.size()) {
        m_classes.insert(style, number);
        m_rules << u".%1{%2}"_s.arg(name, style);
    }
    return name;
}

} // namespace nnscope
