// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/export/charttable.h"

#include <QWidget>

class QListWidget;

namespace nnscope {

class ChartCanvas;

/// Shows the charts that the table places here, one at a time, for the selected network.
class ChartsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartsPanel(Document& document, QWidget* parent = nullptr);

    /// The one on show comes first.
    std::vector<ChartOffer> charts();

    bool isBusy() const { return m_job.isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    ChartOptions currentOptions() const;
    void refresh();
    bool isSelected(const ChartTarget& target) const;
    void choose(const ChartTarget* target, Qt::KeyboardModifiers modifiers);
    void restart();

    Document& m_document;
    std::vector<const ChartKind*> m_kinds; ///< By row of the list.
    QListWidget* m_list;
    ChartCanvas* m_canvas = nullptr;
    bool m_isStale = true;
    BackgroundJob m_job;
};

} // namespace nnscope
