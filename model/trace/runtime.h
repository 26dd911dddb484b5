// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <QStringList>
#include <functional>
#include <memory>
#include <set>
#include <vector>

namespace nnscope {

struct Layer;
struct Model;
struct Network;
struct Trace;

/// Each from a producing layer to a consuming one.
using Edges = std::set<std::pair<LayerId, LayerId>>;

/// What a user may need advice on.
enum class Topic {
    GetProfile,
    GetLayers,
    GetTimeline,
    GetGpuTimes,
    WhereGpuTimesAre, ///< Shorter, for a note beside the figures.
    LeaveReferenceBackend,
    CompareCompiled, ///< How to compare two runs closely whose models were compiled differently.
    TellGraphsApart, ///< What would show which of a model's graphs ran.
    GetSteadyTimes,
    GetOperatorTimes, ///< From a backend that reports none.
    AvoidFallback, ///< The layer is one on the backend that was wanted, if there is any.
    DelegateMore, ///< The layer is one that stayed out although it was not refused, if there is any.
    AvoidCopies, ///< The layer is the costliest of them.
    SpeedUpPreparing, ///< What an inference does outside its WorkloadPhase, or outside the layers of totals.
    SpeedUpLayer,
    SpeedUpLoad, ///< This and the next: the layer is the costliest that is not on the CPU, if there is any.
    SpeedUpFirstInference,
    FoldConstants, ///< The layer is the costliest that works on them alone.
};

struct Advice {
    Advice(QString sentences = {}, QStringList variations = {})
        : text(std::move(sentences))
        , trial(std::move(variations))
    {
    }

    QString text;
    QStringList trial; ///< What a sweep would vary to measure it, each as `NAME=A,B`. Mostly nothing.
};

/// The program that ran the network. Its readers define it, and with it all advice that names its options.
struct Runtime {
    QString name;

    /// Sentences, or nothing where the general advice will do. `layer` is the one concerned, if any.
    Advice (*advise)(Topic topic, const Trace& trace, Maybe<LayerId> layer) = nullptr;
    QString key; ///< As JSON names it. Empty for a model by itself.
    /// Sets the Layer::place of each of a network's layers that can be shown to be a part of the model, and any kind
    /// that follows from that. Returns a clause for each disagreement, such as `X is a Conv2D, but operator 2 is ADD`.
    QStringList (*placeLayers)(IdList<Layer>& layers, const Network& network, const Model& model) = nullptr;
    QString modelFormat; ///< The Model::format that placeLayers() takes.
    bool hasReferenceBackend = false;
    bool timesCopies = true; ///< Its profile has layers for the data that it moves.
    bool namesSubgraph = true; ///< Its profile says which of a model's signatures ran, or it can run only one.
    bool fitsFloatModel = false; ///< A quantised run keeps enough names to be placed on the model that it came from.
    bool namesHoldIndices = false; ///< Its layers are placed by indices in their names, which some networks lack.
    /// Its model is compiled for certain backends and numbers. Layers are named by their places in that program.
    bool compilesAhead = false;
    /// Adds to the edges that the model gives those that only the runtime knows, such as of layers that it put in.
    void (*amendEdges)(Edges& edges, const Trace& trace, const Network& network) = nullptr;
    /// For a runtime that writes several files of one run: the first of them with what the others add. Throws Error.
    std::shared_ptr<const Trace> (*joinProfiles)(const Trace& leading,
                                                 const std::vector<std::shared_ptr<const Trace>>& others) = nullptr;

    /// Adds what else a model says, once its layers are placed and connected. Throws Error.
    std::function<void(Trace& trace)> finishModelJoin{};
    /// In the trace of a Format::Graph or of Format::Names: adds what that file says. Throws Error.
    std::function<void(Trace& trace, const Trace& graph)> joinGraph{};
};

} // namespace nnscope
