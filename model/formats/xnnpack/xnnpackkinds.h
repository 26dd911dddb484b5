// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/model.h"

/// XNNPACK's operators, by types such as `Convolution (NHWC, F32) DWConv`. Their names change between builds.
/// A model's operators are given by the kinds of a .tflite, whichever runtime it is.
namespace nnscope {

inline const QString XnnpackBackend = QStringLiteral("XNNPACK");

/// Such as `Depthwise Convolution`.
QString xnnpackOperation(const QString& type);

OperatorFamily xnnpackFamily(const QString& type);

/// Whether it converts to or from integers, and not between floats.
bool xnnpackQuantises(const QString& type);

/// Whether XNNPACK may run the model's operator as this xnnpackOperation().
bool xnnpackRuns(const QString& operation, const Operator& source);

/// Whether it may add this operation where the model has none.
bool xnnpackInserts(const QString& operation);

/// What can become of an operator that gets no row.
enum class Vanishing { Never, IntoProducer, IntoConsumer, Wholly };
Vanishing vanishingOf(const Operator& source);

} // namespace nnscope
