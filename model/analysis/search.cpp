// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/search.h"

#include "model/analysis/parts.h"
#include "model/text/format.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {

Query::Query(const QString& text)
{
    static const QRegularExpression betweenWords(u" (?!\\d+( |$))"_s);
    static const QRegularExpression shape(u"^\\d+([x×]\\d+)+$"_s);
    for (QString word : text.simplified().split(betweenWords, Qt::SkipEmptyParts)) {
        const QString pattern = word.contains(shape)
            ? u"(?<!\\d)%1(?!\\d)"_s.arg(word.replace(u'×', u'x').replace(u'x', u"[x×]"_s))
            : QRegularExpression::escape(word);
        m_words.emplace_back(pattern, QRegularExpression::CaseInsensitiveOption);
    }
}

bool Query::matches(const QString& text) const
{
    return std::ranges::all_of(m_words, [&](const QRegularExpression& word) { return text.contains(word); });
}

std::vector<Trait> traitsOf(const Statistics& statistics, LayerId id)
{
    const Layer& layer = statistics.trace->layers[id];
    const LayerGroups& groups = statistics.groupsOf(layer.network);
    std::vector<Trait> traits{{Trait::Kind, printable(kindOf(layer))}, {Trait::Backend, printable(layer.backend)}};
    if (const LayerGroup* stage = groups.stageOf(id))
        traits.push_back({Trait::Block, stage->name});
    if (groups.blocks.size() > 1)
        traits.push_back({Trait::Block, groups.blockOf(id).name});
    for (const Kernel& kernel : layer.details.kernels)
        traits.push_back({Trait::Kernel, printable(kernel.name)});
    for (const Tensor* output : layer.details.outputs())
        traits.push_back({Trait::Shape, output->shapeText()});
    std::erase_if(traits, [](const Trait& trait) { return trait.text.isEmpty(); });
    return traits;
}

QString searchTextOf(const Statistics& statistics, LayerId id)
{
    const Layer& layer = statistics.trace->layers[id];
    QString text = layer.label + u'\n' + layer.displayName;
    for (const Trait& trait : traitsOf(statistics, id))
        text += u'\n' + trait.text;
    return text;
}

} // namespace nnscope
