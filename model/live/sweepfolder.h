// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/configuration.h"

#include <QTemporaryDir>

#include <optional>

namespace nnscope {

/// The folder that a sweep fills. A run lies in a hidden folder of it until it is whole. All calls throw Error.
class SweepFolder {
public:
    /// Makes it, unless it is there and empty.
    explicit SweepFolder(const QString& path);

    /// Removes it if it made it, and nothing has come of that.
    ~SweepFolder();

    /// Why a sweep must not write there, or nothing.
    static QString whyTaken(const QString& path);

    /// The name of a model's copies, here and on the device.
    static QString modelFileOf(const Configuration& configuration, const QString& format);

    QString scratch() const { return m_scratch->path(); }
    QString folderOf(const Configuration& configuration) const;

    /// Moves a run's files to their configuration, beside a copy of its model. Either may be empty.
    void keepRun(const Configuration& configuration, const QString& format, const QString& recording,
                 const QString& log);
    void keepFailure(const Configuration& configuration, const QString& cause, const QString& recording,
                     const QString& log);

    /// Moves all that it has kept into a hidden folder, and returns that.
    QString setAside();

private:
    QString nextRunIn(const Configuration& configuration);

    QString m_path;
    bool m_isOwn;
    std::optional<QTemporaryDir> m_scratch;
    QMap<QString, int> m_runs; ///< By the name of the configuration.
    QMap<QString, QString> m_modelCopies; ///< The first of each model.
};

} // namespace nnscope
