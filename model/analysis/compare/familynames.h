// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/layermatch.h"

namespace nnscope {

/// Names the operator families of some layers of two runs. One runtime may run a 1×1 convolution as a matrix product,
/// or not tell a depthwise one apart. Where layers seem to have moved between such families, those get one name.
class FamilyNames {
public:
    FamilyNames(const Trace& before, const Trace& after, const LayerMatch& layers);

    /// Empty for a layer that is no operator, or whose family is unknown.
    QString of(const Layer& layer) const;

private:
    std::vector<OperatorFamily> m_merged{OperatorFamily::Convolution};
};

} // namespace nnscope
