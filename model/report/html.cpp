// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/html.h"

#include "model/text/format.h"

#include <QStringList>

using namespace Qt::StringLiterals;

namespace nnscope {

Html::Html(const QString& text)
{
    constexpr qsizetype LongestText = 3000;
    m_markup = shortenedTo(LongestText, printable(text)).toHtmlEscaped();
}

Html Html::fromMarkup(QString markup)
{
    Html html;
    html.m_markup = std::move(markup);
    return html;
}

Html& Html::operator+=(const Html& more)
{
    m_markup += more.m_markup;
    return *this;
}

Html operator+(Html first, const Html& second)
{
    first += second;
    return first;
}

Html element(const char* selector, const Html& content, const HtmlAttributes& attributes)
{
    QStringList classes = QString::fromLatin1(selector).split(u'.');
    const QString name = classes.takeFirst();
    QString markup = u'<' + name;
    const auto addAttribute = [&markup](const char* key, const QString& value) {
        if (!value.isEmpty())
            markup += u" %1=\"%2\""_s.arg(QLatin1String(key), Html(value).markup());
    };
    addAttribute("class", classes.join(u' '));
    for (const auto& [key, value] : attributes)
        addAttribute(key, value);
    return Html::fromMarkup(markup + u'>' + content.markup() + u"</"_s + name + u'>');
}

Html elementIfAny(const char* selector, const Html& content)
{
    return content.isEmpty() ? Html() : element(selector, content);
}

QString shortenedTo(qsizetype longest, const QString& text)
{
    if (text.size() <= longest)
        return text;
    const auto whole = [&text](qsizetype cut) { return text[cut].isLowSurrogate() ? cut - 1 : cut; };
    return text.first(whole(longest / 2)) + u'…' + text.sliced(whole(text.size() - longest / 2));
}

} // namespace nnscope
