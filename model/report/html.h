// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <vector>

namespace nnscope {

/// A piece of HTML. A string becomes one only by being escaped, so a name cannot turn into markup by oversight.
class Html {
public:
    Html() = default;
    /// Plain text. What is very long is cut short.
    Html(const QString& text);

    /// Only for what is markup already, and holds no unescaped text from an input.
    static Html fromMarkup(QString markup);

    const QString& markup() const { return m_markup; }
    bool isEmpty() const { return m_markup.isEmpty(); }

    Html& operator+=(const Html& more);

private:
    QString m_markup;
};

Html operator+(Html first, const Html& second);

/// The values are plain text. Those that are empty are left out.
using HtmlAttributes = std::vector<std::pair<const char*, QString>>;

/// Classes follow the name as in a selector: `p.note`.
Html element(const char* selector, const Html& content, const HtmlAttributes& attributes = {});

/// Nothing if there is no content.
Html elementIfAny(const char* selector, const Html& content);

/// With an ellipsis in place of its middle, if it is longer.
QString shortenedTo(qsizetype longest, const QString& text);

} // namespace nnscope
