// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/xnnpack/xnnpackplaces.h"

#include "model/formats/models/modelreader.h"
#include "model/formats/xnnpack/xnnpackkinds.h"

#include <algorithm>
#include <map>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// As LiteRT cuts a graph: it takes all that it can for one side, and then for the other. Weights are left out.
std::vector<std::vector<OperatorId>> xnnpackPartitions(const ModelGraph& graph, const std::vector<bool>& isTaken)
{
    std::vector<Index> turns(graph.operators.size());
    std::map<Index, std::vector<OperatorId>> byTurn;
    for (OperatorId id{}; id < turns.size(); ++id) {
        for (const Maybe<TensorId> input : graph.operators[id].inputs) {
            if (input && graph.tensors[*input].writer < id)
                turns[id] = std::max(turns[id], turns[*graph.tensors[*input].writer]);
        }
        const bool isOnFirstSide = isTaken[id] == isTaken.front();
        turns[id] += (turns[id] % 2 == 0) == isOnFirstSide ? 0 : 1;
        if (!isTaken[id] && !graph.operators[id].isConstant)
            byTurn[turns[id]].push_back(id);
    }
    std::vector<std::vector<OperatorId>> partitions;
    for (auto& [turn, operators] : byTurn)
        partitions.push_back(std::move(operators));
    return partitions;
}

/// What a row may be, over all the ways in which the rows fit the operators.
struct RowUses {
    std::set<OperatorId> operators;
    Maybe<OperatorId> served{}; ///< Where XNNPACK may have put it in: the operator after it, or else the last.
};

/// Walks a partition's operators and the rows together. Each step matches the two, or passes over one of them.
class RowAligner {
public:
    RowAligner(const std::vector<XnnpackRow>& rows, const ModelGraph& graph, bool isOnlyPartition)
        : m_rows(rows)
        , m_graph(graph)
        , m_isOnly(isOnlyPartition)
        , m_uses(rows.size())
    {
        for (Index row = 0; row < rows.size(); ++row)
            m_byNumber.emplace(rows[row].number, row);
    }

    const std::vector<RowUses>& uses() const { return m_uses; }

    /// False if they do not fit.
    bool align(const std::vector<OperatorId>& operators)
    {
        States states{{{0, 0}, {}}};
        for (const auto& [position, state] : states) {
            if (m_steps > MostSteps)
                return false;
            stepFrom(position, state.passed, operators, states);
        }
        bool fits = false;
        for (auto each = states.rbegin(); each != states.rend(); ++each) {
            auto& [position, state] = *each;
            // Where partitions share the numbers, one may end at any of them.
            const bool isEnd = position.second == operators.size() && (!m_isOnly || position.first == m_rows.size());
            fits |= isEnd;
            if (isEnd || state.leadsToEnd)
                noteUses(position, state, operators, states);
        }
        return fits;
    }

private:
    using Position = std::pair<Index, Index>; ///< The next number, and the next of the operators.

    struct Step {
        Position from;
        Maybe<Index> row; ///< Absent if it passes over an operator.
    };

    struct State {
        int passed = 0;
        std::vector<Step> steps; ///< Those that reach it with the fewest passed over.
        bool leadsToEnd = false;
    };

    using States = std::map<Position, State>;

    void stepFrom(Position from, int passed, const std::vector<OperatorId>& operators, States& states)
    {
        const auto reach = [&](Position to, Maybe<Index> row, bool passesOver) {
            // Another partition's rows may fit better than its own, so among several every way counts.
            const int total = passed + (passesOver && m_isOnly ? 1 : 0);
            State& state = states[to];
            if (state.steps.empty() || total < state.passed)
                state = {.passed = total};
            if (total == state.passed)
                state.steps.push_back({from, row});
        };
        const auto [number, next] = from;
        const Operator* source = next < operators.size() ? &m_graph.operators[operators[next]] : nullptr;
        if (source && vanishingOf(*source) != Vanishing::Never)
            reach({number, next + 1}, std::nullopt, true);
        ++m_steps;
        for (auto [each, end] = m_byNumber.equal_range(number); each != end; ++each, ++m_steps) {
            const QString& operation = m_rows[each->second].layer->details.operation;
            if (source && xnnpackRuns(operation, *source))
                reach({number + 1, next + 1}, each->second, false);
            if (xnnpackInserts(operation))
                reach({number + 1, next}, each->second, true);
        }
    }

    void noteUses(Position position, const State& state, const std::vector<OperatorId>& operators, States& states)
    {
        for (const Step& step : state.steps) {
            states[step.from].leadsToEnd = true;
            if (step.row && step.from.second < position.second)
                m_uses[*step.row].operators.insert(operators[step.from.second]);
            else if (step.row && !m_uses[*step.row].served)
                m_uses[*step.row].served = operators[std::min<std::size_t>(position.second, operators.size() - 1)];
        }
    }

    static constexpr std::size_t MostSteps = 1'000'000;

    const std::vector<XnnpackRow>& m_rows;
    const ModelGraph& m_graph;
    bool m_isOnly;
    std::multimap<Index, Index> m_byNumber;
    std::vector<RowUses> m_uses;
    std::size_t m_steps = 0;
};

/// Gives the activations and paddings that no row can be to the layers that they went into.
void addFusedOperators(const std::map<OperatorId, Layer*>& layerOf, const std::vector<bool>& mayHaveRow,
                       const ModelGraph& graph)
{
    const auto went = [&](Maybe<OperatorId> id, Vanishing way) {
        return id && !mayHaveRow[*id] && vanishingOf(graph.operators[*id]) == way;
    };
    for (const OperatorId id : graph.operators.ids()) {
        const Maybe<OperatorId> before = graph.writerOfData(graph.operators[id]);
        if (before < id && layerOf.contains(id) && went(before, Vanishing::IntoConsumer)) {
            std::vector<OperatorId>& operators = layerOf.at(id)->place.operators;
            operators.insert(operators.begin(), *before);
        } else if (before < id && layerOf.contains(*before) && went(id, Vanishing::IntoProducer)) {
            layerOf.at(*before)->place.operators.push_back(id);
            layerOf.at(*before)->shortName += u" + "_s + graph.operators[id].kind;
        }
    }
}

} // namespace

void placeXnnpackRows(const std::vector<XnnpackRow>& rows, const ModelGraph& graph, const std::vector<bool>& isTaken)
{
    const std::vector<std::vector<OperatorId>> partitions = xnnpackPartitions(graph, isTaken);
    RowAligner aligner(rows, graph, partitions.size() == 1);
    if (!std::ranges::all_of(partitions,
                             [&](const std::vector<OperatorId>& operators) { return aligner.align(operators); }))
        return;

    const std::vector<RowUses>& uses = aligner.uses();
    std::vector<bool> mayHaveRow = isTaken;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (std::ssize(uses[row].operators) < rows[row].operators && !uses[row].served)
            return;
        for (const OperatorId id : uses[row].operators)
            mayHaveRow[id] = true;
    }

    std::map<OperatorId, Layer*> layerOf;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const RowUses& use = uses[row];
        Layer& layer = *rows[row].layer;
        if (rows[row].operators > 1)
            continue;
        if (use.operators.empty()) {
            layer.place = {.host = use.served, .part = ModelPlace::Helper, .isInferred = true};
        } else if (use.operators.size() == 1 && !use.served) {
            const OperatorId id = *use.operators.begin();
            layer.place.set(id);
            layer.place.isInferred = true;
            layer.shortName = labelOfOperator(graph, id);
            layer.fullName = u"%1 %2 [%3]"_s.arg(graph.operators[id].kind, QString::number(id), layer.fullName);
            layerOf[id] = &layer;
        }
    }
    addFusedOperators(layerOf, mayHaveRow, graph);
}

} // namespace nnscope
