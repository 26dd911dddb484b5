// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/export/charttable.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QLabel;
class QLineEdit;

namespace nnscope {

class ChartOptionsForm;
class ChartPicture;

/// Chooses a chart and its options beside a preview, then saves or copies it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts with the first of `offers`, which must not be empty.
    ExportDialog(Document& document, std::vector<ChartOffer> offers, QWidget* parent = nullptr);

    /// Each closes the dialog once it is done, or else shows why it failed.
    void saveAs(const QString& path);
    void copy();

    /// As deleteLater(), but not while a cancelled picture is still being made, for which that would wait.
    void deleteOnceIdle();

signals:
    /// Says where the chart went.
    void exported(const QString& notice);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using PicturePtr = std::shared_ptr<ChartPicture>;
    /// What becomes of the chart.
    struct Order {
        QString path; ///< Empty for a bitmap in memory.
        std::optional<QSizeF> room; ///< For a preview, what it has to fit.
        std::function<void(const ChartPicture&, const ChartOptions&)> done;
    };

    const ChartOffer& offer() const;
    void loadOptions();
    void makePicture(BackgroundJob& job, const Order& order);
    static void paintPicture(BackgroundJob& job, const Order& order, const ChartOptions& options,
                             const PicturePtr& picture);
    void updatePreview();
    void showPreview(const ChartPicture& picture, const ChartOptions& options);
    void showNothing(const QString& reason);
    void askForPath();
    void finishWith(const QString& notice, const QString& path);

    Document& m_document;
    std::vector<ChartOffer> m_offers;
    QComboBox* m_chart;
    ChartOptionsForm* m_form;
    QLineEdit* m_title; ///< It follows the chart's own heading until it is edited.
    QLabel* m_preview;
    QLabel* m_status;
    QPushButton* m_save;
    QPushButton* m_copy;
    QTimer m_previewDelay;
    BackgroundJob m_previewing;
    BackgroundJob m_finishing;
};

} // namespace nnscope
