// The parts of ECharts that the site draws with.
import { CustomChart, ScatterChart } from "echarts/charts";
import { DatasetComponent, GridComponent, TooltipComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { LabelLayout } from "echarts/features";
import { SVGRenderer } from "echarts/renderers";

use([CustomChart, ScatterChart, DatasetComponent, GridComponent, TooltipComponent, LabelLayout, SVGRenderer]);
window.echarts = { init };
