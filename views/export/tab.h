// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/report/pagesource.h"
#include "views/charts/chart.h"
#include <QWidget>

namespace nnscope {

/// What the window may ask of a tab that shows a run, a comparison, a ranking or a trend.
class Tab : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    virtual Document& document() = 0;
    virtual bool hasCharts() const = 0;
    /// Only while it has any.
    virtual std::vector<ChartOffer> charts() = 0;
    virtual bool hasPage() const { return hasCharts(); }
    /// Unset while it has nothing to put on one.
    virtual std::optional<PageSource> pageSource() { return std::nullopt; }

    virtual bool canReload() const { return false; }
    virtual void reload() { }
    /// Whether it could be given a model, or for a run any other of its files.
    virtual bool takesFiles() const { return false; }
    virtual void add(const QStringList& /*paths*/) { }
};

} // namespace nnscope
