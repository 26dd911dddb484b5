// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QSettings>

#include <functional>

namespace nnscope {

/// The way to change the user's settings. On a full disk it changes nothing, where QSettings would lose them all.
void changeSettings(const std::function<void(QSettings&)>& change);

void storeSetting(QAnyStringView key, const QVariant& value);

} // namespace nnscope
