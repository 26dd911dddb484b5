// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <vector>

namespace nnscope {

/// For each name, itself and then ever shorter forms that keep what tells it from the other names, such as
/// `Conv2D 17`, `Conv 17` and `17`. Different names share no form.
std::vector<QStringList> shortFormsOf(const QStringList& names);

} // namespace nnscope
