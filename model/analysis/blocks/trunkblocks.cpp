// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/blocks/trunkblocks.h"

#include <QHash>

#include <algorithm>
#include <map>
#include <queue>

namespace nnscope {
namespace {

/// Layers, each after those that it reads from, and the connections among them by position.
struct Flow {
    std::vector<LayerId> layers;
    std::vector<std::vector<Index>> inputs;
};

Flow flowOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    QHash<LayerId, Index> positions;
    positions.reserve(std::ssize(layers));
    for (const LayerId layer : layers)
        positions.insert(layer, static_cast<Index>(positions.size()));
    std::vector<std::ptrdiff_t> awaited;
    std::priority_queue<Index, std::vector<Index>, std::greater<>> ready;
    for (const LayerId layer : layers) {
        awaited.push_back(std::ranges::count_if(trace.layers[layer].inputs,
                                                [&](LayerId input) { return positions.contains(input); }));
        if (awaited.back() == 0)
            ready.push(positions.value(layer));
    }

    Flow flow;
    QHash<LayerId, Index> placed;
    placed.reserve(std::ssize(layers));
    for (Index earliest = 0; flow.layers.size() < layers.size();) {
        // Only a cycle leaves nothing ready.
        const LayerId layer = layers[ready.empty() ? earliest++ : ready.top()];
        if (!ready.empty())
            ready.pop();
        if (placed.contains(layer))
            continue;
        std::vector<Index>& inputs = flow.inputs.emplace_back();
        for (const LayerId input : trace.layers[layer].inputs) {
            if (placed.contains(input))
                inputs.push_back(placed.value(input));
        }
        placed.insert(layer, static_cast<Index>(flow.layers.size()));
        flow.layers.push_back(layer);
        for (const LayerId output : trace.layers[layer].outputs) {
            if (positions.contains(output) && --awaited[positions.value(output)] == 0)
                ready.push(positions.value(output));
        }
    }
    return flow;
}

Flow chainOf(const std::vector<LayerId>& layers)
{
    Flow flow{layers, {{}}};
    for (Index position = 1; position < layers.size(); ++position)
        flow.inputs.push_back({position - 1});
    return flow;
}

bool isProduct(const Layer& layer)
{
    return multiplies(layer.family) || layer.details.multiplyAccumulates > 0;
}

bool isOfUnknownKind(const Layer& layer)
{
    return layer.family == OperatorFamily::Unknown && layer.role == LayerRole::Operator;
}

/// Products weigh most, so that the many small steps that make a mask are not taken for the main path.
std::vector<Index> longestPathOf(const Trace& trace, const Flow& flow)
{
    std::vector<std::int64_t> weights;
    std::vector<Maybe<Index>> before;
    for (Index position = 0; position < flow.layers.size(); ++position) {
        const std::vector<Index>& inputs = flow.inputs[position];
        before.push_back(inputs.empty() ? Maybe<Index>()
                                        : std::ranges::max(inputs, {}, [&](Index input) { return weights[input]; }));
        weights.push_back((before.back() ? weights[*before.back()] : 0)
                          + (isProduct(trace.layers[flow.layers[position]]) ? 100 : 1));
    }
    std::vector<Index> path;
    for (Maybe<Index> step = static_cast<Index>(std::ranges::max_element(weights) - weights.begin()); step;
         step = before[*step])
        path.push_back(*step);
    std::ranges::reverse(path);
    return path;
}

/// The longest path, and how the other layers lie beside it. A step is a position on that path.
struct Trunk {
    std::vector<Index> steps;
    std::vector<Maybe<Index>> leaves; ///< By layer: the last step that it depends on, or its own.
    std::vector<Maybe<Index>> joins; ///< By layer: the first step that depends on it, or its own.
};

Trunk trunkOf(const Trace& trace, const Flow& flow)
{
    Trunk trunk{longestPathOf(trace, flow), std::vector<Maybe<Index>>(flow.layers.size()), {}};
    for (Index step = 0; step < trunk.steps.size(); ++step)
        trunk.leaves[trunk.steps[step]] = step;
    trunk.joins = trunk.leaves;
    for (Index layer = 0; layer < flow.layers.size(); ++layer) {
        for (const Index input : flow.inputs[layer]) {
            if (trunk.leaves[input])
                trunk.leaves[layer] = std::max(*trunk.leaves[input], trunk.leaves[layer].valueOr(0));
        }
    }
    for (auto layer = static_cast<Index>(flow.layers.size()); layer-- > 0;) {
        for (const Index input : flow.inputs[layer])
            trunk.joins[input] = std::min(trunk.joins[input], trunk.joins[layer]);
    }
    return trunk;
}

/// A way around the steps between these two.
struct Bypass {
    Index from = 0;
    Index to = 0;

    Index length() const { return to - from; }
};

std::vector<Bypass> bypassesOf(const Flow& flow, const Trunk& trunk)
{
    std::vector<Bypass> bypasses;
    for (Index layer = 0; layer < flow.layers.size(); ++layer) {
        for (const Index input : flow.inputs[layer]) {
            if (trunk.leaves[input] && trunk.joins[layer] && *trunk.leaves[input] + 1 < *trunk.joins[layer])
                bypasses.push_back({*trunk.leaves[input], *trunk.joins[layer]});
        }
    }
    std::ranges::stable_sort(bypasses, {}, &Bypass::length);
    return bypasses;
}

/// The stretches that fork and join, from the step at which each forks to that at which it has joined.
///
/// The skips of residual blocks come in a row, and are about as long as each other. A long bypass without such a
/// neighbour is an early head or a U-Net's skip, and one that ends inside another block is a mask. Both are passed
/// over.
std::map<Index, Index> forksOf(const std::vector<Bypass>& bypasses, std::size_t steps)
{
    constexpr Index AlwaysWithinBlock = 12;
    std::vector<Index> longestBefore(steps, 0);
    std::vector<Index> longestAfter(steps, 0);
    for (const Bypass& bypass : bypasses)
        longestBefore[bypass.to] = longestAfter[bypass.from] = bypass.length();
    for (std::size_t step = 1; step < steps; ++step) {
        longestBefore[step] = std::max(longestBefore[step], longestBefore[step - 1]);
        longestAfter[steps - 1 - step] = std::max(longestAfter[steps - 1 - step], longestAfter[steps - step]);
    }

    std::map<Index, Index> forks;
    for (Bypass bypass : bypasses) {
        auto after = forks.lower_bound(bypass.to);
        const bool endsInAnother =
            after != forks.begin() && std::prev(after)->first > bypass.from && std::prev(after)->second > bypass.to;
        const Index neighbour = std::max(longestBefore[bypass.from], longestAfter[bypass.to]);
        if (bypass.length() > AlwaysWithinBlock && (endsInAnother || 3 * neighbour < 2 * bypass.length()))
            continue;
        while (after != forks.begin() && std::prev(after)->second > bypass.from) {
            bypass = {std::min(bypass.from, std::prev(after)->first), std::max(bypass.to, std::prev(after)->second)};
            forks.erase(std::prev(after));
        }
        forks.emplace(bypass.from, bypass.to);
    }
    return forks;
}

/// Consecutive steps.
struct Piece {
    Index end = 0;
    int products = 0;
    int unknowns = 0; ///< Operators of unknown kind, since its fork if it has one.
    bool convolves = false;
    bool hasBranches = false;
    bool isSeparable = false; ///< It has a depthwise convolution.
    bool awaitsPointwise = false; ///< Its last product is a depthwise convolution.
};

/// Takes one step or fork after another, and says where a new block begins.
class PieceCutter {
public:
    explicit PieceCutter(bool isConnected)
        : m_isConnected(isConnected)
    {
    }

    void addFork(Index end, int products, bool convolves)
    {
        // That between a depthwise convolution and its pointwise one only gates the channels.
        if (!current().awaitsPointwise) {
            beginIf(current().hasBranches || isMoreThanLeadIn());
            current().hasBranches = true;
            current().unknowns = 0;
        }
        current().products += products;
        current().convolves |= convolves;
        current().end = end;
    }

    void addStep(const Layer& layer)
    {
        using enum OperatorFamily;
        if (layer.family == DepthwiseConvolution)
            beginIf(current().hasBranches || current().awaitsPointwise || isMoreThanLeadIn());
        else if (isProduct(layer))
            beginIf(!current().awaitsPointwise && (current().hasBranches || (current().products > 0 && isChain())));
        else if (isOfUnknownKind(layer)) // The first after a join is most likely its activation.
            beginIf(current().hasBranches && current().unknowns > 0);
        else if (layer.role == LayerRole::Operator && (layer.family == Pooling || layer.family == Rearranging))
            beginIf(current().hasBranches);

        if (isProduct(layer)) {
            ++current().products;
            current().awaitsPointwise = layer.family == DepthwiseConvolution;
            current().isSeparable |= current().awaitsPointwise;
        }
        current().unknowns += isOfUnknownKind(layer) ? 1 : 0;
        // Without connections, only a join shows that there was a fork.
        const bool joins =
            layer.family == Elementwise || layer.details.operation.contains(u"concat", Qt::CaseInsensitive);
        current().hasBranches |= !m_isConnected && joins && !current().awaitsPointwise;
        ++current().end;
    }

    const std::vector<Piece>& pieces() const { return m_pieces; }

private:
    Piece& current() { return m_pieces.back(); }

    /// One convolution belongs to what follows, as an expansion or a squeeze does, unless it is the stem.
    bool isMoreThanLeadIn() { return current().products + current().unknowns > (m_pieces.size() == 1 ? 0 : 1); }

    /// Whether the next product can be taken to follow on the last, and not to run beside it.
    bool isChain() { return m_isConnected || current().isSeparable || m_pieces.size() == 1; }

    void beginIf(bool begins)
    {
        if (begins)
            m_pieces.push_back({.end = current().end});
    }

    bool m_isConnected;
    std::vector<Piece> m_pieces{Piece()};
};

/// A transformer's attention and feed-forward each have their own skip, and take turns.
std::vector<Piece> withPairsJoined(const std::vector<Piece>& pieces)
{
    const auto beginsPair = [&](std::size_t first) {
        return first + 1 < pieces.size() && pieces[first].products != pieces[first + 1].products
            && pieces[first].hasBranches && pieces[first + 1].hasBranches && !pieces[first].convolves
            && !pieces[first + 1].convolves;
    };
    const auto areLikePairs = [&](std::size_t first, std::size_t second) {
        return beginsPair(first) && beginsPair(second) && pieces[first].products == pieces[second].products
            && pieces[first + 1].products == pieces[second + 1].products;
    };
    std::vector<Piece> joined;
    bool followsPair = false;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        followsPair = areLikePairs(piece, piece + 2) || (followsPair && areLikePairs(piece - 2, piece));
        joined.push_back(pieces[followsPair ? ++piece : piece]);
    }
    return joined;
}

std::vector<Piece> piecesOf(const Trace& trace, const Flow& flow, const Trunk& trunk, bool isConnected)
{
    const std::map<Index, Index> forks = forksOf(bypassesOf(flow, trunk), trunk.steps.size());
    const auto layerAt = [&](Index step) -> const Layer& { return trace.layers[flow.layers[trunk.steps[step]]]; };
    PieceCutter cutter(isConnected);
    for (Index step = 0; step < trunk.steps.size();) {
        const auto fork = step == 0 ? forks.end() : forks.find(step - 1);
        int products = 0;
        bool convolves = false;
        bool mayMultiply = false;
        for (Index inner = step; fork != forks.end() && inner <= fork->second; ++inner) {
            products += isProduct(layerAt(inner)) ? 1 : 0;
            convolves |= isProduct(layerAt(inner)) && layerAt(inner).family != OperatorFamily::MatrixProduct;
            mayMultiply |= isProduct(layerAt(inner)) || isOfUnknownKind(layerAt(inner));
        }
        // A fork without a product is an activation or a normalisation, spelled out.
        if (mayMultiply)
            cutter.addFork(fork->second + 1, products, convolves);
        else
            cutter.addStep(layerAt(step));
        step = cutter.pieces().back().end;
    }
    return withPairsJoined(cutter.pieces());
}

} // namespace

std::vector<TrunkBlock> blocksAlongTrunk(const Trace& trace, const std::vector<LayerId>& layers)
{
    const Network& network = trace.networks[trace.layers[layers.front()].network];
    if (!network.connectionsKnown() && !network.orderKnown())
        return {{layers, layers.back()}};

    const Flow flow = network.connectionsKnown() ? flowOf(trace, layers) : chainOf(layers);
    const Trunk trunk = trunkOf(trace, flow);
    std::vector<TrunkBlock> blocks;
    std::vector<Index> blockOfStep;
    for (const Piece& piece : piecesOf(trace, flow, trunk, network.connectionsKnown())) {
        blockOfStep.resize(piece.end, static_cast<Index>(blocks.size()));
        blocks.push_back({{}, flow.layers[trunk.steps[piece.end - 1]], piece.hasBranches});
    }

    // A side branch goes to where it joins. One that never does is a head, unless it only hands a tensor out.
    std::vector<Index> blockOf;
    for (Index position = 0; position < flow.layers.size(); ++position) {
        const Layer& layer = trace.layers[flow.layers[position]];
        Index block = flow.inputs[position].empty() && position > 0 ? blockOf.back() : 0;
        for (const Index input : flow.inputs[position])
            block = std::max(block, blockOf[input]);
        if (trunk.joins[position])
            block = blockOfStep[*trunk.joins[position]];
        else if (trunk.leaves[position] && (isProduct(layer) || isOfUnknownKind(layer)))
            block = blockOfStep.back();
        blockOf.push_back(block);
        blocks[block].layers.push_back(flow.layers[position]);
        // What ran last may only have made the weights of the next block.
        if (!network.connectionsKnown() && isProduct(layer))
            blocks[block].last = flow.layers[position];
    }
    return blocks;
}

} // namespace nnscope
