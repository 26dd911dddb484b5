// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/text/shortnames.h"

#include <QRegularExpression>
#include <QVarLengthArray>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Without what most names of its kind have: a fused activation, and the dimensions of a convolution or pooling.
QStringList plainerFormsOf(const QString& name)
{
    static const QRegularExpression dimensions(u"(?<=Conv|Pool|Pooling|Convolution)[123][dD]\\b"_s);
    const QString unfused = name.left(name.indexOf(u" + "));
    if (!unfused.contains(u"Conv") && !unfused.contains(u"Pool"))
        return {name, unfused};
    return {name, unfused, QString(unfused).remove(dimensions).replace(u"Convolution"_s, u"Conv"_s)};
}

constexpr qsizetype MostWords = 10;
using Words = QVarLengthArray<QStringView, MostWords>;

/// The last few, since a name may be of any length. A size such as `3×3` is one word, and so is a stage's `conv*`.
Words wordsIn(const QString& name)
{
    const auto isInWord = [&](qsizetype at) {
        return name[at].isLetterOrNumber() || name[at].isSurrogate() || name[at] == u'×' || name[at] == u'*';
    };
    Words words;
    for (qsizetype end = name.size(); end > 0 && words.size() < MostWords;) {
        qsizetype begin = end;
        while (begin > 0 && isInWord(begin - 1))
            --begin;
        if (begin < end)
            words.insert(words.begin(), QStringView(name).sliced(begin, end - begin));
        end = begin - 1;
    }
    return words;
}

QStringView phraseOf(const Words& words, qsizetype first, qsizetype last)
{
    return {words[first].begin(), words[last].end()};
}

} // namespace

ShortNames::ShortNames(const QStringList& names)
{
    // Among so many, few have a shorter form of their own, and finding it would hold a frame up.
    constexpr qsizetype MostToShorten = 5000;
    if (names.size() > MostToShorten)
        return;
    m_plainer.reserve(names.size());
    for (const QString& name : names)
        m_plainer.insert(name, plainerFormsOf(name));

    m_claims.reserve(4 * names.size());
    for (qsizetype owner = 0; const QStringList& forms : std::as_const(m_plainer)) {
        const auto claim = [&](QStringView text) {
            Claims& claims = m_claims[text];
            if (std::exchange(claims.last, owner) != owner)
                ++claims.count;
        };
        std::ranges::for_each(forms, claim);
        const Words words = wordsIn(forms.first());
        for (qsizetype first = 0; first < words.size(); ++first) {
            for (qsizetype last = first; last < words.size(); ++last)
                claim(phraseOf(words, first, last));
        }
        ++owner;
    }
}

QStringList ShortNames::formsOf(const QString& name) const
{
    QStringList forms{name};
    const QStringList plain = m_plainer.value(name);
    for (const QString& form : plain) {
        if (!form.isEmpty() && form.size() < forms.last().size() && claimsTo(form) == 1)
            forms << form;
    }
    if (!plain.isEmpty())
        addPhrases(claimsTo(plain[1]) == 1 ? plain[1] : name, forms);
    return forms;
}

/// Drops one word after another, from the end whose word is the commoner, while the rest is still its own.
void ShortNames::addPhrases(const QString& name, QStringList& forms) const
{
    const Words words = wordsIn(name);
    // As in `ReLU of Conv2D 1` and `Copy to ceil`. It names nothing.
    const auto isFiller = [&](qsizetype word) { return words[word] == u"of" || words[word] == u"to"; };
    for (qsizetype first = 0, last = words.size() - 1; first < last;) {
        const bool canDropFirst = claimsTo(phraseOf(words, first + 1, last)) == 1;
        const bool canDropLast = claimsTo(phraseOf(words, first, last - 1)) == 1;
        const bool prefersFirst = !isFiller(last) && claimsTo(words[first]) >= claimsTo(words[last]);
        if (canDropFirst && (!canDropLast || prefersFirst))
            ++first;
        else if (canDropLast)
            --last;
        else
            break;
        if (!isFiller(first) && !isFiller(last) && phraseOf(words, first, last).size() < forms.last().size())
            forms << phraseOf(words, first, last).toString();
    }
}

std::vector<QStringList> shortFormsOf(const QStringList& names)
{
    const ShortNames among(names);
    std::vector<QStringList> all;
    for (const QString& name : names)
        all.push_back(among.formsOf(name));
    return all;
}

} // namespace nnscope
