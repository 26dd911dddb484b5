// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <vector>

namespace nnscope {

/// One way to run a model. An empty setting is left to the tool.
struct Configuration {
    QString model{}; ///< Its path on this machine.
    QString tool{}; ///< A tool's name, or its path on the device.
    QString backend{};
    QString threads{};
    QString fp16{}; ///< This and the next are `off` or `on`.
    QString fastMath{};
    QString name{}; ///< Such as `backend=gpu,threads=2`, and fit to be a folder's. Empty where nothing is varied.

    bool usesFp16() const { return fp16 == u"on"; }
    bool usesFastMath() const { return fastMath == u"on"; }
    bool mayChangeResults() const { return usesFp16() || usesFastMath(); }
};

constexpr qsizetype MostConfigurations = 32;

inline const QString AccuracyNote =
    QStringLiteral("FP16 and fast math can change the results, and nnscope does not check accuracy.");

/// Every combination of the models and of the values in `variations`, each `NAME=A,B`. Throws Error.
std::vector<Configuration> configurationsOf(const QStringList& models, const QStringList& variations);

/// The settings that such a name holds. It has no name if it is not of that form.
Configuration configurationNamed(const QString& name);

/// The folders of its configurations, in order, if it has no other folders. Otherwise none.
QStringList configurationsIn(const QString& folder);

/// Such as `small-int8` for the path of a model, with nothing that a tool or a shell might trip over.
QString plainStemOf(const QString& path);

} // namespace nnscope
