// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/text/shortnames.h"

#include <QHash>
#include <QRegularExpression>
#include <QVarLengthArray>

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

/// Which texts could stand for only one of the names.
class Claims {
public:
    void add(QStringView text, qsizetype name)
    {
        Claim& claim = m_claims[text];
        if (std::exchange(claim.last, name) != name)
            ++claim.count;
    }

    int countOf(QStringView text) const { return m_claims.value(text).count; }

private:
    struct Claim {
        qsizetype last = -1;
        int count = 0;
    };
    QHash<QStringView, Claim> m_claims;
};

/// Drops one word after another, from the end whose word is the commoner, while the rest is still its own.
void addPhrases(const QString& name, const Claims& claims, QStringList& forms)
{
    const Words words = wordsIn(name);
    // As in `ReLU of Conv2D 1` and `Copy to ceil`. It names nothing.
    const auto isFiller = [&](qsizetype word) { return words[word] == u"of" || words[word] == u"to"; };
    for (qsizetype first = 0, last = words.size() - 1; first < last;) {
        const bool canDropFirst = claims.countOf(phraseOf(words, first + 1, last)) == 1;
        const bool canDropLast = claims.countOf(phraseOf(words, first, last - 1)) == 1;
        const bool prefersFirst = !isFiller(last) && claims.countOf(words[first]) >= claims.countOf(words[last]);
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

} // namespace

std::vector<QStringList> shortFormsOf(const QStringList& names)
{
    // Among so many, few have a shorter form of their own, and finding it would hold a frame up.
    constexpr qsizetype MostToShorten = 5000;
    if (names.size() > MostToShorten)
        return std::vector<QStringList>(names.begin(), names.end());

    QHash<QString, QStringList> plainer;
    plainer.reserve(names.size());
    for (const QString& name : names)
        plainer.insert(name, plainerFormsOf(name));

    Claims claims;
    for (qsizetype owner = 0; const QStringList& forms : std::as_const(plainer)) {
        for (const QString& form : forms)
            claims.add(form, owner);
        const Words words = wordsIn(forms.first());
        for (qsizetype first = 0; first < words.size(); ++first) {
            for (qsizetype last = first; last < words.size(); ++last)
                claims.add(phraseOf(words, first, last), owner);
        }
        ++owner;
    }

    std::vector<QStringList> all;
    for (const QString& name : names) {
        QStringList& forms = all.emplace_back(name);
        const QStringList plain = plainer.value(name);
        for (const QString& form : plain) {
            if (!form.isEmpty() && form.size() < forms.last().size() && claims.countOf(form) == 1)
                forms << form;
        }
        addPhrases(claims.countOf(plain[1]) == 1 ? plain[1] : name, claims, forms);
    }
    return all;
}

} // namespace nnscope
