// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind ConnectionRefused{
    "connection-refused", Severity::Caveat,
    "Nobody was listening when the application connected for profiling%1. Start nnscope first, with Listen or "
    "`nnscope record`, or write the capture to a file: %2"};
inline constexpr ProblemKind HostNotJoined{"host-not-joined", Severity::Caveat, "%1's own times are left out: %2."};
inline constexpr ProblemKind ModelRefused{"model-refused", Severity::Caveat, "%1", true};
inline constexpr ProblemKind ModelPartlyJoined{
    "model-partly-joined", Severity::Caveat,
    "Nothing shows which of the model's operators some layers are, such as %1. They get nothing from the model."};
inline constexpr ProblemKind ModelWithoutIndices{
    "model-without-indices", Severity::Caveat,
    "The layers' names hold no operator indices, so nothing proves that this is their model. Only those that their "
    "shapes single out are joined to it: %1.",
    true};
inline constexpr ProblemKind ModelOfSeveralGraphs{
    "model-of-several-graphs", Severity::Caveat,
    "The layers fit several of the model's subgraphs (%1), and nothing says which ran, so they get nothing from the "
    "model. %2",
    true};
inline constexpr ProblemKind ModelBeforeQuantising{
    "model-before-quantising", Severity::Caveat,
    "The run is of a quantised version of this model. The operators and their work are the same, but the sizes of "
    "weights and activations are those of the model's file."};
inline constexpr ProblemKind ModelOfOtherShapes{
    "model-of-other-shapes", Severity::Caveat,
    "Layers ran with other shapes than the model's file has, such as %1. The layers' figures are of those that ran, "
    "and are left out where those are unknown. The model's own figures are the file's."};

} // namespace nnscope::problem
