// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/export/charttable.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace nnscope {

/// The controls for ChartOptions. Only those that apply to the chart are shown.
class ChartOptionsForm : public QWidget {
    Q_OBJECT

public:
    explicit ChartOptionsForm(QWidget* parent = nullptr);

    /// Puts a control above the others.
    void prependRow(const QString& label, QWidget* control);

    void load(TracePtr trace, const ChartKind& chart, const ChartOptions& options);
    ChartOptions options() const;

    /// Where the width and the height start from for a custom size.
    void showNaturalSize(QSize size);

signals:
    void changed();

private:
    enum SizeChoice { Natural, Slide, Custom };

    template <typename Control>
    Control* addControl(const QString& label);
    void followNetwork();
    void followEdit();
    void followSize();
    Maybe<NetworkId> chosenNetwork() const;

    TracePtr m_trace;
    ChartOptions m_loaded;
    QFormLayout* m_rows;
    QComboBox* m_network;
    QSpinBox* m_inference;
    QComboBox* m_layer;
    QCheckBox* m_hasRange;
    QDoubleSpinBox* m_from;
    QDoubleSpinBox* m_to;
    QSpinBox* m_top;
    QComboBox* m_size;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QDoubleSpinBox* m_scale;
    QComboBox* m_theme;
};

} // namespace nnscope
