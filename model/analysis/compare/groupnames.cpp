// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/groupnames.h"

#include "model/text/format.h"

#include <algorithm>
#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostOperatorsNamed = 3;

/// What the model calls it, which is how to find it there.
QString nameInModel(const ModelGraph& graph, const Operator& each)
{
    constexpr qsizetype Longest = 40;
    const QString name =
        !each.name.isEmpty() || each.outputs.empty() ? each.name : graph.tensors[each.outputs.front()].name;
    return printable(name.size() > Longest ? name.left(Longest / 2) + u'…' + name.right(Longest / 2) : name);
}

} // namespace

void nameByOperators(LayerChange& row, const ModelGraph& graph)
{
    // The unpacking of weights says nothing about the work that it serves.
    std::vector<Index> named = row.operators;
    std::erase_if(named, [&](Index id) { return graph.operators[id].isConstant; });
    if (named.empty())
        named = row.operators;

    QStringList names;
    QStringList kinds;
    for (const Index id : named) {
        kinds << printable(graph.operators[id].kind);
        names << kinds.back() + u' ' + QString::number(id);
    }
    kinds.removeDuplicates();
    row.name = row.label = named.size() <= MostOperatorsNamed
        ? names.join(u" + "_s)
        : u"%1 … %2 (%3)"_s.arg(names.front(), names.back(), countOf(std::ssize(named), "operator"));
    row.kind = std::cmp_less_equal(kinds.size(), MostOperatorsNamed + 1) ? kinds.join(u" + "_s) : u"Mixed groups"_s;
    const auto worker = std::ranges::find_if(named, [&](Index id) { return graph.operators[id].weights != NoIndex; });
    row.remark = nameInModel(graph, graph.operators[worker == named.end() ? named.front() : *worker]);
}

} // namespace nnscope
