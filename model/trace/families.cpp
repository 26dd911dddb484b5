// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/families.h"

using namespace Qt::StringLiterals;

namespace nnscope {

QString familyName(OperatorFamily family)
{
    using enum OperatorFamily;
    switch (family) {
    case Convolution:
        return u"Convolution"_s;
    case DepthwiseConvolution:
        return u"Depthwise convolution"_s;
    case MatrixProduct:
        return u"Matrix product"_s;
    case Pooling:
        return u"Pooling"_s;
    case Activation:
        return u"Activation"_s;
    case Elementwise:
        return u"Elementwise"_s;
    case Normalisation:
        return u"Normalisation"_s;
    case Rearranging:
        return u"Data movement"_s;
    case Other:
        return u"Other"_s;
    case Unknown:
        break;
    }
    return u"Unknown"_s;
}

} // namespace nnscope
