// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/export/chart.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QLabel;

namespace nnscope {

class ChartOptionsForm;

/// Chooses a chart and its options beside a preview, then saves or copies it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `offers` must not be empty. `initialChart` is a ChartOffer::name.
    ExportDialog(Document& document, std::vector<ChartOffer> offers, const QString& initialChart,
                 QWidget* parent = nullptr);

    /// Each closes the dialog, or else shows why it failed.
    void saveAs(const QString& path);
    void copy();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    const ChartOffer& offer() const;
    void loadOptions();
    void showPreview();
    void askForPath();
    void finishWith(const std::function<void(const Chart&, const ChartOptions&)>& output);
    void showStatus(const QString& text, bool isProblem);

    Document& m_document;
    std::vector<ChartOffer> m_offers;
    QComboBox* m_chart;
    ChartOptionsForm* m_form;
    QLabel* m_preview;
    QLabel* m_status;
    QPushButton* m_save;
    QPushButton* m_copy;
    QTimer m_previewDelay;
};

} // namespace nnscope
